#include <fmt/core.h>

#include "endpoint/http/pages/html.hpp"
#include "endpoint/http/pages/routes.hpp"
#include "vocab/iri.hpp"
#include "vocab/text.hpp"

// The routes for crawlers and monitors.
namespace bibgraph::http {
namespace {

/// Below the row limit that external stores usually have.
constexpr std::size_t sitemap_size = 5000;

Sparql sitemap_entries(const Visit& visit) {
  const Sparql own("FILTER(isIRI(?work) && STRSTARTS(STR(?work), $1))",
                   {Sparql::text(visit.snapshot().base())});
  return Sparql("$1 $2",
                {visit.shape().is_catalogue() ? visit.shape().record() : Sparql("?work ?p ?o ."), own});
}

std::string ascii_url(std::string_view url) {
  std::string out;
  for (const char& c : document_of(url)) {
    if (vocab::is_ascii({&c, 1})) {
      out += c;
    } else {
      vocab::append_percent_encoded(out, {&c, 1});
    }
  }
  return out;
}

Html sitemap_index(const Visit& visit) {
  const std::uint64_t entries = visit.inquiry.count("DISTINCT ?work", sitemap_entries(visit));
  Html parts;
  for (std::uint64_t page = 1; page == 1 || (page - 1) * sitemap_size < entries; ++page) {
    parts.add("<sitemap><loc>$1</loc></sitemap>\n",
              {fmt::format("{}sitemap.xml?page={}", visit.site_url(), page)});
  }
  return parts.within(
      "<sitemapindex xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n$1</sitemapindex>\n");
}

Html sitemap_part(const Visit& visit, Window window) {
  // Virtuoso refuses a large OFFSET beside ORDER BY, but takes it outside a sorted subquery.
  const Sparql query(visit.snapshot().is_local()
                         ? Template("SELECT DISTINCT ?work { $1 } ORDER BY ?work $2")
                         : Template("SELECT ?work { { SELECT DISTINCT ?work { $1 } ORDER BY ?work } } $2"),
                     {sitemap_entries(visit), window.slice()});
  const std::string site = visit.site_url();
  Html urls = window.page == 1 ? Html::markup("<url><loc>$1</loc></url>\n", {site}) : Html();
  std::string previous;
  for (const std::string& work : visit.inquiry.select_iris(query)) {
    if (const std::string url = ascii_url(site + visit.links.page_path(work)); url != previous) {
      urls.add("<url><loc>$1</loc></url>\n", {url});
      previous = url;
    }
  }
  if (urls.empty()) {
    throw Refusal(Code::not_found, "the sitemap has no such page");
  }
  return urls.within("<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n$1</urlset>\n");
}

}  // namespace

Response sitemap(const Visit& visit) {
  const Parameters& parameters = visit.request.parameters;
  const Html body =
      parameters.has("page") ? sitemap_part(visit, {parameters.page(), sitemap_size}) : sitemap_index(visit);
  return visit.tagged(
      Response::of("application/xml", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + body.str()));
}

Response robots(const Visit& visit) {
  const std::string site = visit.site_url();
  const std::string root = site.substr(site.find('/', site.find("://") + 3));
  std::string text = "User-agent: *\n";
  for (const std::string_view costly : {"sparql?", "query?", "search?"}) {
    text += fmt::format("Disallow: {}{}\n", root, costly);
  }
  for (const std::string_view dump : {"dump.ttl", "dump.nt", "dump.nq"}) {
    text += fmt::format("Disallow: {}{}\n", root, visit.links.route_path(dump));
  }
  return Response::of("text/plain",
                      text + fmt::format("Sitemap: {}{}\n", site, visit.links.route_path("sitemap.xml")));
}

Response health(const Visit& visit) {
  const bool has_data = visit.inquiry.exists(Sparql("?s ?p ?o"));
  Response response =
      Response::of("application/json", fmt::format(R"({{"status":"ok","empty":{},"version":"{}"}})"
                                                   "\n",
                                                   !has_data, visit.snapshot().version()));
  response.add_header("Cache-Control", "no-store");
  return response;
}

}  // namespace bibgraph::http
