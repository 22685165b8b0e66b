package pipeline_test

import "testing"

func TestAnEmptyMarkingOpensNoThumbnail(t *testing.T) {
	records := shownBy("album", "", "edm:object :secret.png") + shownBy("a", "", "edm:isShownBy :a.tif ; edm:object :secret.png")
	for _, empty := range []string{`""`, `" "`, "()"} {
		publish(t, ":a.tif "+restricted+" . :secret.png dcterms:accessRights "+empty+" .\n"+records+byValue).treeLacks("secret")
	}
}

func TestANewThumbnailThatIsMarkedOpenIsNotHeld(t *testing.T) {
	album := shownBy("album", "", "edm:object :secret.png")
	s := feedSite(t, ":a.tif "+restricted+" .\n"+album+shownBy("a", "", "edm:isShownBy :a.tif ; edm:object :secret.png")+byValue)
	for range 2 {
		s.anyNight(":new.png " + public + " .\n" + album + shownBy("a", "", "edm:isShownBy :new.tif ; edm:object :new.png") + byValue)
		s.hasValues("edm:object", ":a -> :new.png")
		s.holds("")
	}
}
