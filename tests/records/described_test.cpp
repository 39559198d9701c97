#include <string>

#include "tests/records/reading.hpp"
#include "tests/support/catch.hpp"

namespace bibgraph::records::test {
namespace {

using bibgraph::test::holds;

Result dublin_core(const std::string& elements) {
  return read_one("<oai_dc:dc xmlns:dc=\"http://purl.org/dc/elements/1.1/\"><dc:title>Tides</dc:title>" +
                  elements + "</oai_dc:dc>");
}

TEST_CASE("Dublin Core as DSpace serves it") {
  const Result result =
      read_one(R"(<OAI-PMH><GetRecord><record><header><identifier>oai:x:10915/7</identifier></header>
    <metadata><oai_dc:dc>
      <dc:title>Tides</dc:title><dc:title>Mareas</dc:title>
      <dc:creator>Ortiz, Ana, 1970-</dc:creator><dc:creator>Kim Lee</dc:creator>
      <dc:contributor>University of the South. Department of Physics</dc:contributor>
      <dc:date>2022-03-01T18:50:42Z</dc:date><dc:date>2018-10</dc:date>
      <dc:type>info:eu-repo/semantics/doctoralThesis</dc:type><dc:language>en_US</dc:language>
      <dc:identifier>http://hdl.handle.net/10915/7</dc:identifier><dc:subject>Oceans--Tides</dc:subject>
      <dc:description>&amp;lt;p&amp;gt;One &amp;lt;em&amp;gt;sea&amp;lt;/em&amp;gt;.&amp;lt;/p&amp;gt;&amp;lt;p&amp;gt;Two.&amp;lt;/p&amp;gt;</dc:description>
      <dc:publisher>Harbour Press</dc:publisher><dc:rights>https://creativecommons.org/licenses/by/4.0/</dc:rights>
      <dc:audience>Sailors</dc:audience>
    </oai_dc:dc></metadata></record></GetRecord></OAI-PMH>)");
  CHECK(result.fields ==
        "001 oai:x:10915/7\n007 cr\n008 ||||||s2018    ||||||||om   |||||||eng||\n024 7 $a10915/7$2hdl\n041  "
        " $aeng\n"
        "100 1 $aOrtiz, Ana,$d1970-$4aut\n245 10$aTides\n246 3 $aMareas\n264  1$bHarbour Press$c2018-10\n"
        "500   $aOther date: 2022-03-01T18:50:42Z\n502   $aThesis\n520   $aOne sea. Two.\n"
        "540   $uhttps://creativecommons.org/licenses/by/4.0/\n650  4$aOceans$xTides\n655  4$aThesis\n"
        "710 2 $aUniversity of the South. Department of Physics$4ctb\n720   $aKim Lee$4aut\n"
        "856 40$uhttp://hdl.handle.net/10915/7\n");
  CHECK(result.diagnostics == ": the element 'audience' was not understood\n");
}

TEST_CASE("Dublin Core's dates, languages, identifiers and types are understood, and their text kept") {
  const auto [name, text, result] = GENERATE(table<std::string, std::string, std::string>({
      {"date", "Spring of 1998?", "008 ||||||s1998"},
      {"date", "Spring of 1998?", "264  1$cSpring of 1998?"},
      {"date", "no date", "008 |||||||||||"},
      {"date", "info:eu-repo/date/embargoEnd/2030-01-01", "008 |||||||||||"},
      {"language", "en", "041   $aeng"},
      {"language", "deu", "041   $ager"},
      {"language", "Inglés", "041   $aeng\n245 00$aTides\n546   $aInglés"},
      {"language", "Elvish", "546   $aElvish"},
      {"identifier", "https://dx.doi.org/10.1234/a%2Fb", "024 7 $a10.1234/a/b$2doi"},
      {"identifier", "doi: 10.1234/ab", "856 40$uhttps://doi.org/10.1234/ab"},
      {"identifier", "urn:isbn:978-0-13-138768-3", "020   $a978-0-13-138768-3"},
      {"identifier", "0131387685", "020   $a0131387685"},
      {"identifier", "0131387686", "024 8 $a0131387686"},
      {"identifier", "issn:0742-6046", "773 0 $x0742-6046"},
      {"identifier", "urn:nbn:de:101-1", "024 7 $aurn:nbn:de:101-1$2urn"},
      {"identifier", "Tides, 3 (2018)", "524   $aTides, 3 (2018)"},
      {"type", "http://purl.org/eprint/type/JournalArticle", "655  4$aArticle"},
      {"type", "http://purl.org/coar/resource_type/c_3248", "655  4$aBook chapter"},
      {"type", "Tesis de doctorado", "502   $aThesis\n655  4$aTesis de doctorado"},
      {"description", "if a &lt;b and c&gt; d", "520   $aif a <b and c> d"},
  }));
  CHECK_THAT(dublin_core("<dc:" + name + ">" + text + "</dc:" + name + ">").fields, holds(result));
  CHECK(dublin_core("<dc:type>Text</dc:type><dc:type>Article</dc:type>").leader.substr(6, 2) == "aa");
}

TEST_CASE("VuFind's fullrecord has escapes only where it has no real delimiters") {
  const std::string marc = iso2709({"001 a", "245 10$aTrack #30; live"});
  const auto document = [](const std::string& full) {
    return R"({"id":"x","title":"Index","fullrecord":")" + full + "\"}";
  };
  const auto with = [](const std::string& bytes, const char* end, const char* field, const char* subfield) {
    return replaced(replaced(replaced(bytes, "\x1D", end), "\x1E", field), "\x1F", subfield);
  };
  CHECK(read_one(document(with(marc, "\\u001d", "\\u001e", "\\u001f"))).fields ==
        "001 a\n245 10$aTrack #30; live\n");
  CHECK(read_one(document(with(iso2709_emma("a"), "#29;", "#30;", "#31;"))).fields ==
        "001 a\n245 10$aEmma\n");
  CHECK(read_one(document(replaced(marcxml_emma("a"), "\"", "'"))).fields == "001 a\n245 10$aEmma\n");
  const Result damaged = read_one(document("00099nam"));
  CHECK_THAT(damaged.fields, holds("$aIndex"));
  CHECK_THAT(damaged.diagnostics, holds("fullrecord cannot be read"));
}

TEST_CASE("Solr's replies and VuFind's API give the same record from index fields") {
  const std::string reply = GENERATE(
      R"({"responseHeader":{"params":{"q":"*"}},"response":{"numFound":1,"docs":[{"collection":["Sea"],"id":"s1","title":"Tides",
          "author":["Ortiz, Ana"],"author2":["Lee, Kim"],"author2_role":["edt"],"publishDate":["2018"],"language":["English"],
          "topic":["Oceans -- Tides"],"url":["http://example.org/t"],"shelf":"B"}]},"facet_counts":{"a":[{"b":1}]}})",
      R"({"resultCount":1,"records":[{"id":"s1","title":"Tides","authors":{"primary":{"Ortiz, Ana":[]},
          "secondary":{"Lee, Kim":{"role":["edt"]}},"corporate":[]},"publicationDates":["2018"],"languages":["English"],
          "subjects":[["Oceans","Tides"]],"urls":[{"url":"http://example.org/t"}],"shelf":"B"}],"status":"OK"})",
      R"(<response><result><doc><str name="id">s1</str><str name="title">Tides</str><arr name="author"><str>Ortiz, Ana</str></arr>
          <str name="author2">Lee, Kim</str><str name="author2_role">edt</str><int name="publishDate">2018</int>
          <str name="language">English</str><str name="topic">Oceans -- Tides</str><str name="url">http://example.org/t</str>
          <str name="shelf">B</str></doc></result></response>)");
  const Result result = read_one(reply);
  CHECK(result.fields ==
        "001 s1\n008 ||||||s2018    ||||||||||||||||||||eng||\n041   $aeng\n100 1 $aOrtiz, Ana$4aut\n245 "
        "10$aTides\n264  1$c2018\n"
        "546   $aEnglish\n650  4$aOceans$xTides\n700 1 $aLee, Kim$4edt\n856 40$uhttp://example.org/t\n");
  CHECK(result.diagnostics == ": index fields that were not understood: 'shelf'\n");
}

TEST_CASE("VuFind's MARC view, as Markdown or with tabs") {
  const std::string page = GENERATE(
      "Tides /\n| Format: | Book |\n|---|---|\nMARC\n| LEADER | 00000cam a2200000 4500 | "
      "||\n|---|---|---|---|\n| 001 | p1 | ||\n"
      "| 007 | cr ||| | ||\n| 020 | |a 0131387685 |q (a | b) | ||\n| 100 | 1 | |a Ortiz, Ana | |\n| 245 | 1 "
      "| 0 | |a Tides / |c Ana. |\n"
      "| 264 | 1 | |b Harbour | |\n| 6x | torn |\n| 650 | 0 | |a Oceans | |\nSimilar items\n",
      "Tides /\nLEADER\t00000cam a2200000 4500\n001\tp1\n007\tcr |||\n020\t \t \t|a 0131387685  |q (a | "
      "b)\n100\t1\t\t|a Ortiz, Ana\n"
      "245\t1\t0\t|a Tides /\n|c Ana.\n264\t\u00A0\t1\t|b Harbour\n6x torn\n650 0 |a Oceans\n");
  const Result result = read_one(page);
  CHECK(result.leader == "00000cam a2200000   4500");
  CHECK(result.fields ==
        "001 p1\n007 cr |||\n020   $a0131387685$q(a | b)\n100 1 $aOrtiz, Ana\n245 10$aTides /$cAna.\n264  "
        "1$bHarbour\n650  0$aOceans\n");
  CHECK_THAT(result.diagnostics, holds("not understood") && holds("torn"));
}

TEST_CASE("VuFind's index view tells field names from values that start like them") {
  const std::string page =
      "Tides\n\nSubjects:\nOceans\nlanguage of sailors\nid v1\ntopic Oceans\nlanguage of "
      "sailors\ntopic_facet Oceans\n"
      "language of sailors\nlanguage spa\nauthor Ortiz, Ana\nLee, Kim\nformat Thesis\ntitle Tides\nshelfmark "
      "B 12\n"
      "url http://example.org/1\nhttp://example.org/2\npublisher Harbour\n\nSimilar Items\nWaves\n";
  for (const std::string& saved : {page, replaced(page, "\n", "\r\n\r\n")}) {
    const Result result = read_one(saved);
    CHECK(result.fields.substr(result.fields.find("041")) ==
          "041   $aspa\n100 1 $aOrtiz, Ana$4aut\n245 10$aTides\n264  1$bHarbour\n502   $aThesis\n650  "
          "4$aOceans\n"
          "650  4$alanguage of sailors\n655  4$aThesis\n700 1 $aLee, Kim$4aut\n856 "
          "40$uhttp://example.org/1\n856 40$uhttp://example.org/2\n");
    CHECK(result.diagnostics == ": index fields that were not understood: 'shelfmark'\n");
  }
}

TEST_CASE("Koha's detail page, with its labels run together or a line each") {
  const std::string description = GENERATE(
      "By: Ortiz, Ana [author.]Contributor(s): Lee, Kim | Sea InstituteMaterial type: TextTextLanguage: "
      "SpanishPublisher: Cádiz : "
      "McHarbour, c2018.Edition: 2nd ed.Description: 90 p. : maps ; 23 cmAwards won: NoneISBN: "
      "9780131387683; 0131387685"
      "Subject(s): Oceans -- Tides | Moon | MoonOnline resources: Full text\n",
      "By:\n • Ortiz, Ana [author.]\nContributor(s):\n • Lee, Kim\n • Sea Institute\nMaterial type: "
      "TextText\nLanguage: Spanish\n"
      "Publication details: Cádiz : McHarbour, c2018.\nEdition: 2nd ed.\nDescription: 90 p. : maps ; 23 "
      "cm\nAwards won: None\nISBN:\n"
      " • 9780131387683\n • 0131387685\nSubject(s):\n • Oceans -- Tides\n • Moon\nOnline resources:\n • Full "
      "text\n");
  const Result result = read_one(
      "Your cart is empty.\n • Home\n\nTides : a study / Ana Ortiz.\n\n" + description +
      "Summary: Part one. Description: tides.\nTags from this library: None.\nBook\tMain\t551 ORT\n\n"
      "Includes index.\n\nPart one. Description: tides.\n\nThere are no comments on this title.\n");
  CHECK(result.fields ==
        "008 ||||||s2018    ||||||||||||||||||||spa||\n020   $a9780131387683\n020   $a0131387685\n041   "
        "$aspa\n100 1 $aOrtiz, Ana$eauthor\n"
        "245 10$aTides$ba study$cAna Ortiz.\n250   $a2nd ed.\n264  1$aCádiz$bMcHarbour$cc2018.\n300   $a90 "
        "p.$bmaps$c23 cm\n"
        "500   $aAwards won: None\n500   $aOnline resource: Full text\n500   $aIncludes index.\n520   $aPart "
        "one. Description: tides.\n"
        "546   $aSpanish\n650  4$aOceans$xTides\n650  4$aMoon\n700 1 $aLee, Kim$4ctb\n710 2 $aSea "
        "Institute$4ctb\n");
  CHECK_THAT(result.diagnostics,
             holds("'Awards won:' was not understood") && holds("no addresses") && holds("551 ORT"));
}

}  // namespace
}  // namespace bibgraph::records::test
