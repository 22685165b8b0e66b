package rdf

// InBlocksOf calls do while ParseAmong cuts its input into blocks of a size.
func InBlocksOf(size int, do func()) {
	defer func(old int) { blockSize = old }(blockSize)
	blockSize = size
	do()
}
