package pipeline_test

import "testing"

func TestAThumbnailIsKeptBackAsItsFileIs(t *testing.T) {
	const closed = ":a.tif " + restricted + " .\n"
	album := shownBy("album", "", "edm:object :secret.png")
	linked := album + shownBy("a", "", "edm:isShownBy :a.tif ; edm:object :secret.png") + byValue
	unlinked := album + shownBy("a", "", "edm:object :secret.png") + byValue
	for name, later := range map[string]string{
		"nothing is lost":   closed + linked,
		"the link is lost":  closed + unlinked,
		"the file is lost":  unlinked,
		"the record is cut": closed + album + byValue,
	} {
		t.Run(name, func(t *testing.T) {
			s := feedSite(t, closed+linked)
			s.holds("")
			for range 2 {
				s.anyNight(later)
				s.treeLacks("secret")
			}
			s.anyNight(":a.tif " + public + " .\n" + linked)
			s.hasValues("edm:object", ":a -> :secret.png\n:album -> :secret.png")
			s.holds("")
		})
	}
}

func TestAThumbnailIsHiddenHoweverItsFileIs(t *testing.T) {
	records := shownBy("album", "", "edm:object :secret.png") + shownBy("a", "", "edm:hasView :a.tif ; edm:object :secret.png")
	publish(t, configured(records, "exclude: {identifiers: 'http://x.example/a.tif'}")).treeLacks("secret")
	publish(t, shownBy("page", restricted, "edm:isShownBy :a.tif")+records+byValue).treeLacks("secret")
}

func TestAThumbnailIsHeldOnceAProfilesFileIsLost(t *testing.T) {
	const work = `:a a schema:Photograph ; schema:name "A" ; schema:thumbnailUrl :secret.png .` + schemaOrg
	const file = ":m a schema:ImageObject ; schema:encodesCreativeWork :a ; schema:contentUrl :a.tif ; schema:conditionsOfAccess "
	s := publish(t, file+`"Ask" .`+work)
	s.night(work)
	s.treeLacks("secret")
	s.holds(":a was-dropped edm:object")
	s.night(file + `"Public" .` + work)
	s.hasValues("edm:object", ":a -> :secret.png")
}

func TestTheThumbnailOfAFileThatIsReplacedWaitsForApproval(t *testing.T) {
	const closed = ":a.tif " + restricted + " .\n"
	s := feedSite(t, closed+shownBy("a", "", "edm:isShownBy :a.tif ; edm:object :a.png")+byValue)
	replaced := closed + shownBy("a", "", "edm:isShownBy :redacted.tif ; edm:object :a.png") + byValue
	s.anyNight(replaced)
	s.holds(":a was-dropped edm:object")
	s.approvesAll(replaced)
	s.anyNight(replaced)
	s.hasValues("edm:object", ":a -> :a.png")
}

func TestAThumbnailComesBackWhenItIsMarkedOpen(t *testing.T) {
	record := ":a.tif " + restricted + " .\n" + shownBy("a", "", "edm:isShownBy :a.tif ; edm:object :a.png") + byValue
	s := publish(t, record)
	s.night(":a.png " + public + " .\n" + record)
	s.hasValues("edm:object", ":a -> :a.png")
}

func TestAPlaceholderStaysThoughOneOfItsRecordsLosesItsFile(t *testing.T) {
	dump := ":a.tif " + restricted + " .\n" + withIcon("a", "b", "c", "d", "e")
	publish(t, dump+byValue).hasValues("edm:object", ":b -> :icon\n:c -> :icon\n:d -> :icon\n:e -> :icon")
}

func TestOnlyTheThumbnailThatWasKeptBackIsHeld(t *testing.T) {
	record := func(files string) string { return ":a.tif " + restricted + " .\n" + shownBy("a", "", files) + byValue }
	s := feedSite(t, record("edm:isShownBy :a.tif ; edm:object :secret.png"))
	for range 2 {
		s.anyNight(record("edm:isShownBy :new.tif ; edm:object :new.png"))
		s.hasValues("edm:object", ":a -> :new.png")
		s.holds("")
	}
	s.anyNight(record("edm:isShownBy :new.tif ; edm:object :secret.png"))
	s.treeLacks("secret")
	s.holds(":a was-dropped edm:object")
}

func TestAnAlbumMayTakeAnOpenPageForItsCover(t *testing.T) {
	album := func(cover string) string {
		return shownBy("album", "", cover) +
			shownBy("first", restricted, "edm:isShownBy :1.tif ; edm:object :secret.png") +
			shownBy("second", "", "edm:isShownBy :2.tif ; edm:object :2.png") + byValue
	}
	s := feedSite(t, album("edm:isShownBy :1.tif ; edm:object :secret.png"))
	s.anyNight(album("edm:isShownBy :2.tif ; edm:object :secret.png, :2.png"))
	s.hasValues("edm:object", ":second -> :2.png")
	s.anyNight(album("edm:isShownBy :2.tif ; edm:object :2.png"))
	s.hasValues("edm:object", ":album -> :2.png\n:second -> :2.png")
	s.holds("")
	s.treeLacks("secret")
}

// withIcon returns records that have the same thumbnail, each with a file of its own.
func withIcon(names ...string) (records string) {
	for _, name := range names {
		records += shownBy(name, "", "edm:isShownBy :"+name+".tif ; edm:object :icon")
	}
	return records
}

func TestARememberedThumbnailComesBackAsAPlaceholder(t *testing.T) {
	closed := ":a.tif " + restricted + " .\n" + withIcon("a")
	for name, later := range map[string]string{"its record stays": closed, "its record is deleted": ""} {
		t.Run(name, func(t *testing.T) {
			s := feedSite(t, closed+withIcon("b", "c")+byValue)
			s.anyNight(later + withIcon("b", "c") + byValue)
			s.treeLacks("example/icon")
			for range 2 {
				s.anyNight(later + withIcon("b", "c", "d", "e") + byValue)
				s.hasValues("edm:object", ":b -> :icon\n:c -> :icon\n:d -> :icon\n:e -> :icon")
			}
		})
	}
}

func TestSharingOpensNoAddressThatIsKeptBackForItself(t *testing.T) {
	closed := ":a.tif " + restricted + " .\n" + withIcon("a", "b")
	shared := withIcon("b", "c", "d", "e")
	const expected = "\nexclude:\n  identifiers:\n    - http://x.example/icon # expected\n"
	for name, c := range map[string]struct{ first, later string }{
		"a marking":        {":icon " + restricted + " .\n" + closed + byValue, shared + byValue},
		"a rule":           {configured(closed, expected), configured(shared, expected)},
		"a rule that went": {configured(closed, "exclude: {identifiers: 'http://x.example/icon'}"), shared + noRules},
		"a main file":      {shownBy("a", restricted, "edm:isShownBy :icon ; edm:object :icon") + byValue, shared + byValue},
	} {
		t.Run(name, func(t *testing.T) {
			s := feedSite(t, c.first)
			s.anyNight(c.first)
			s.anyNight(c.later)
			s.treeLacks("example/icon")
		})
	}
}

func TestAThumbnailStaysBehindWhenAnEmbargoEndsWithoutTheLinkToItsClosedFile(t *testing.T) {
	record := func(ofFile, marking, files string) string {
		return ":a.tif " + ofFile + " .\n" + shownBy("a", marking, "edm:object :secret.png ; "+files) + byValue
	}
	s := feedSite(t, record(restricted, restricted, "edm:isShownBy :a.tif"))
	s.anyNight(record(restricted, public, ""))
	s.treeLacks("secret")
	s.holds(":a was-dropped edm:object")

	s = feedSite(t, record(restricted, restricted, "edm:isShownBy :a.tif"))
	s.anyNight(record(public, public, "edm:isShownBy :a.tif"))
	s.hasValues("edm:object", ":a -> :secret.png")
}

func TestAThumbnailGoesWithTheOnlyFileThatCouldBeShown(t *testing.T) {
	record := shownBy("a", "", "edm:isShownBy <file:///a.tif> ; edm:hasView :a.jpg ; edm:object :secret.png")
	publish(t, ":a.jpg "+restricted+" ."+record+byValue).neverShows("secret")
}
