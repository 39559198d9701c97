#include <csignal>
#include <thread>

#include "io/file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/process.hpp"

namespace bibgraph::test {
namespace {

std::string record_to_serve(const std::string& id, const std::string& title) {
  return "=LDR  00000nam a2200000 i 4500\n=001  " + id + "\n=245  00$a" + title + "\n\n";
}

/// Waits for the server to say where it is.
std::string address_served_by(const Process& server) {
  const std::string announcement = "Serving at ";
  for (int attempt = 0; attempt < 3000; ++attempt) {
    const std::string errors = server.errors();
    if (const std::size_t at = errors.find(announcement);
        at != std::string::npos && vocab::contains(errors, "Try")) {
      const std::size_t start = at + announcement.size();
      return errors.substr(start, errors.find('\n', start) - start);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  FAIL("the server did not start: " + server.errors());
  return {};
}

}  // namespace

TEST_CASE("serve publishes files under its own address, and SIGTERM ends it cleanly") {
  const io::TemporaryFolder folder;
  const std::string records = folder.write("records.mrk", record_to_serve("r 1", "Tides"));
  const std::string config =
      folder.write("site.toml", "[serve]\ntitle = \"Harbour Library\"\naccess-log = \"access.log\"\n");
  Process server({"serve", records, "--port", "0", "--config", config});
  const std::string address = address_served_by(server);
  HttpClient client;
  CHECK_THAT(client.fetch(address + "r%201.nt").body, holds("<" + address + "r%201#Work>"));
  CHECK_THAT(client.fetch(address + "search?q=tides").body, holds("href=\"./r%201\""));
  CHECK_THAT(client.fetch(address).body, holds("Harbour Library"));

  const std::string port = address.substr(address.rfind(':') + 1, address.size() - address.rfind(':') - 2);
  const Outcome second = run({"serve", records, "--port", port});
  CHECK(second.status == 1);
  CHECK_THAT(second.err, holds("cannot listen on 127.0.0.1 port " + port));

  server.signal(SIGTERM);
  CHECK(server.wait().status == 0);
  CHECK_THAT(io::read_file(folder.path() / "access.log"), holds("\"GET /search?q=tides HTTP/1.1\" 200"));
}

TEST_CASE("serve follows a store through an update") {
  const io::TemporaryFolder folder;
  const std::string store = folder.path() / "store";
  REQUIRE(run({"load", store, "-"}, record_to_serve("1", "Tides")).status == 0);
  Process server({"serve", store, "--port", "0"});
  const std::string address = address_served_by(server);
  HttpClient client;
  CHECK(client.fetch(address + "2").status == 404);
  REQUIRE(run({"update", store, "-"}, record_to_serve("2", "Currents")).status == 0);
  CHECK_THAT(client.fetch(address + "2").body, holds("Currents"));
  CHECK_THAT(client.fetch(address + "sitemap.xml?page=1").body, holds("<loc>" + address + "2</loc>"));
  CHECK_THAT(server.errors(), holds("now serving generation 2"));
}

TEST_CASE("serve refuses what cannot be meant") {
  const std::vector<std::vector<std::string>> commands = {
      {"serve"},
      {"serve", "-", "--port", "70000"},
      {"serve", "-", "--timeout", "0"},
      {"serve", "-", "--public-url", "nowhere"},
      {"serve", "--port", "0", "--upstream", "no-url"},
      {"serve", "--port", "0", "--upstream", "no-url", "--base", "http://example.org/"},
  };
  for (const std::vector<std::string>& arguments : commands) {
    CAPTURE(arguments);
    CHECK(run(arguments).status == 2);
  }
}

}  // namespace bibgraph::test
