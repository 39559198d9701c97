#include "io/file.hpp"
#include "io/temporary.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace bibgraph::test {
namespace {

constexpr std::string_view subject_table = "uri\tlabel\nhttp://id.worldcat.org/fast/1\tWater\n";

TEST_CASE("An index links an export, which tells how") {
  const io::TemporaryFolder folder;
  const std::string index = folder.path() / "index";
  const std::string links = folder.path() / "links.csv";
  folder.write("table.tsv", subject_table);
  folder.write("LICENCE", "Read me first.");
  const Outcome compiled = run({"authorities", index, folder.path()});
  CHECK(compiled.status == 0);
  CHECK_THAT(compiled.err, holds("LICENCE: passed over"));
  CHECK_THAT(compiled.err, holds("1 table row"));

  const Outcome exported =
      run({"export", "-", "--format", "ntriples", "--base", "http://e.org/", "--authorities", index,
           "--links", links},
          "=LDR  00000nam a2200000 a 4500\n=001  a\n=245  00$aA\n=650  \\0$aWater$zOhio.\n"
          "=689  01$aB$Ds$0(DE-588)2-4\n=689  00$aA$Ds$0(DE-588)1-2\n=689  0\\$5DE-1\n");
  CHECK(exported.status == 0);
  for (const std::string predicate :
       {"http://id.loc.gov/ontologies/bibframe/subject", "http://schema.org/about"}) {
    CHECK_THAT(exported.out,
               holds("<http://e.org/a#Work> <" + predicate + "> <http://id.worldcat.org/fast/1> ."));
    CHECK_THAT(exported.out,
               holds("<http://e.org/a#Work> <" + predicate + "> <https://d-nb.info/gnd/2-4> ."));
  }
  CHECK_THAT(exported.out, holds("\"Water--Ohio\""));
  CHECK_THAT(exported.out, holds("\"A--B\""));
  CHECK_THAT(exported.err, holds("FAST 1 (100.0%), GND 1 (100.0%)"));
  CHECK_THAT(io::read_file(links), holds("Ohio,,unlinked,1"));
}

TEST_CASE("authorities overwrites nothing but an index, and that only on success") {
  const io::TemporaryFolder folder;
  const std::string table = folder.write("table.tsv", subject_table);
  CHECK(run({"authorities", table, table}).status == 2);
  CHECK(io::read_file(table) == subject_table);

  const std::string index = folder.path() / "index";
  const std::string cut_off =
      "<collection><record><leader>00000nam a2200000 a 4500</leader>"
      "<controlfield tag='001'>a</controlfield></record><record><leader>";
  CHECK(run({"authorities", index, table, folder.write("cut.xml", cut_off)}).status == 3);
  const std::string before = io::read_file(index);
  CHECK(run({"authorities", index, table, folder.write("other.pdf", "%PDF-1.4")}).status == 1);
  CHECK((io::read_file(index) == before));
  CHECK(run({"authorities", index, index}).status == 0);
  CHECK((io::read_file(index) == before));
}

}  // namespace
}  // namespace bibgraph::test
