package export

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// file is a record's file, compressed and ready for the zip.
type file struct {
	header   *zip.FileHeader // The archive keeps this to the end, so it must not hold on to the content.
	deflated []byte
}

// record is a live record that has the format.
type record struct {
	identifier       string
	header, metadata []byte
}

func recordsOf(page *snapshot.Page) ([]record, error) {
	var text []byte
	items, err := page.Check(&text)
	if err != nil {
		return nil, err
	}
	var records []record
	for _, item := range items {
		metadata := metadataOf(item)
		if metadata == nil {
			continue
		}
		key, err := oai.KeyOf(item)
		if err != nil {
			return nil, err
		}
		header, _, _ := bytes.Cut(item, []byte("</header>"))
		records = append(records, record{identifier: key.Name, header: header, metadata: metadata})
	}
	return records, nil
}

// filesOf compresses some records, each as a document of its own.
func filesOf(records []record) (files []file) {
	const versionWithDeflate = 20
	deflater, _ := flate.NewWriter(nil, flate.DefaultCompression) // The level is valid.
	for _, r := range records {
		content := slices.Concat([]byte(xml.Header), r.metadata, []byte("\n"))
		var deflated bytes.Buffer
		deflater.Reset(&deflated)
		// Writes to a bytes.Buffer do not fail.
		_, _ = deflater.Write(content)
		_ = deflater.Close()
		header := &zip.FileHeader{
			Name:               FileName(r.identifier),
			CreatorVersion:     versionWithDeflate,
			ReaderVersion:      versionWithDeflate,
			Method:             zip.Deflate,
			CRC32:              crc32.ChecksumIEEE(content),
			CompressedSize64:   uint64(deflated.Len()),
			UncompressedSize64: uint64(len(content)),
		}
		// All files have the same time, as a datestamp may be one that a zip cannot hold.
		header.SetModTime(time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)) //nolint:staticcheck // CreateRaw does not read the field that replaces it.
		files = append(files, file{header: header, deflated: deflated.Bytes()})
	}
	return files
}

// metadataOf returns the element inside a record's metadata, or nil if it has none.
// Our XML has no comments, and escapes angle brackets in text, so each one is a tag's.
func metadataOf(record []byte) []byte {
	_, rest, _ := bytes.Cut(record, []byte("</header><metadata>"))
	depth := 0
	length := 0
	for textAndTag := range bytes.SplitAfterSeq(rest, []byte(">")) {
		length += len(textAndTag)
		if bytes.Contains(textAndTag, []byte("</")) {
			depth--
		} else if !bytes.HasSuffix(textAndTag, []byte("/>")) {
			depth++
		}
		if depth == 0 {
			return rest[:length]
		}
	}
	return nil
}

// FileName returns the name of a record's file. It has the end of the identifier,
// for people, and a hash of all of it. So names differ even where letter case does
// not count, and none is too long or one that Windows reserves.
func FileName(identifier string) string {
	const mostReadable = 60
	words := strings.FieldsFunc(strings.ToLower(identifier), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	readable := strings.Join(words, "-")
	readable = readable[max(0, len(readable)-mostReadable):]
	hash := sha256.Sum256([]byte(identifier))
	return strings.TrimLeft(fmt.Sprintf("%s-%x.xml", readable, hash[:10]), "-")
}
