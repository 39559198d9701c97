#include <fmt/core.h>

#include "endpoint/http/pages/layout.hpp"
#include "endpoint/http/pages/parts.hpp"
#include "endpoint/http/pages/routes.hpp"
#include "vocab/iri.hpp"

// The descriptions of the dataset (VoID) and of the SPARQL service.
namespace bibgraph::http {
namespace {

using vocab::Node;
using vocab::names::dcterms;
using vocab::names::named;
using vocab::names::xsd;

template <vocab::detail::FixedText Local>
constexpr vocab::Name void_term = vocab::detail::name_in<"http://rdfs.org/ns/void#", Local>;
template <vocab::detail::FixedText Local>
constexpr vocab::Name sd = vocab::detail::name_in<"http://www.w3.org/ns/sparql-service-description#", Local>;

constexpr std::size_t max_described_graphs = 1000;

std::string dataset_iri(const Visit& visit) {
  return fmt::format("{}{}#dataset", visit.site_url(), void_route);
}

void add_count(vocab::Graph& graph, Node subject, vocab::Name predicate, std::uint64_t count) {
  graph.add(subject, predicate, graph.typed(std::to_string(count), xsd<"integer">));
}

void add_credits(vocab::Graph& graph, Node dataset, const SiteOptions& options) {
  graph.add_text(dataset, dcterms<"title">, options.title);
  graph.add_text(dataset, dcterms<"description">, options.description);
  if (!options.publisher.empty()) {
    const Node agent =
        graph.add_blank(dataset, dcterms<"publisher">, named<"http://xmlns.com/foaf/0.1/Agent">);
    graph.add_text(agent, named<"http://xmlns.com/foaf/0.1/name">, options.publisher);
  }
  graph.add(
      dataset, dcterms<"license">,
      vocab::is_valid_iri(options.licence) ? graph.iri(options.licence) : graph.literal(options.licence));
}

void add_partitions(vocab::Graph& graph, Node dataset, const Census& census) {
  add_count(graph, dataset, void_term<"triples">, census.triples);
  add_count(graph, dataset, void_term<"classes">, census.classes.size());
  add_count(graph, dataset, void_term<"properties">, census.properties.size());
  for (const Tally& property : census.properties) {
    if (const vocab::Prefix* prefix = vocab::Name(property.iri).prefix()) {
      const std::string_view space = prefix->iri;
      graph.add(dataset, void_term<"vocabulary">, graph.iri(space.substr(0, space.find('#'))));
    }
  }
  for (const Tally& type : census.classes) {
    const Node part = graph.blank();
    graph.add(dataset, void_term<"classPartition">, part);
    graph.add(part, void_term<"class">, graph.iri(type.iri));
    add_count(graph, part, void_term<"entities">, type.count);
  }
  for (const Tally& property : census.properties) {
    const Node part = graph.blank();
    graph.add(dataset, void_term<"propertyPartition">, part);
    graph.add(part, void_term<"property">, graph.iri(property.iri));
    add_count(graph, part, void_term<"triples">, property.count);
  }
}

void add_link_sets(vocab::Graph& graph, Node dataset, std::span<const LinkSet> sets) {
  for (const LinkSet& set : sets) {
    const Node links = graph.add_blank(dataset, void_term<"subset">, void_term<"Linkset">);
    const Node target = graph.iri(set.space);
    graph.add(links, void_term<"subjectsTarget">, dataset);
    graph.add(links, void_term<"objectsTarget">, target);
    graph.add(links, void_term<"linkPredicate">, graph.iri(set.predicate));
    add_count(graph, links, void_term<"triples">, set.triples);
    graph.add_type(target, void_term<"Dataset">);
    graph.add_text(target, dcterms<"title">, authority_of(set.space)->name);
    graph.add_text(target, void_term<"uriSpace">, set.space);
  }
}

void describe_dataset(const Visit& visit, vocab::Graph& graph) {
  const std::string site = visit.site_url();
  const Node dataset = graph.iri(dataset_iri(visit));
  graph.add_type(dataset, void_term<"Dataset">);
  add_credits(graph, dataset, visit.options);
  graph.add(dataset, named<"http://xmlns.com/foaf/0.1/homepage">, graph.iri(site));
  graph.add_text(dataset, void_term<"uriSpace">, visit.snapshot().base());
  graph.add(dataset, void_term<"sparqlEndpoint">, graph.iri(site, visit.links.route_path("sparql")));
  graph.add(dataset, void_term<"uriLookupEndpoint">, graph.iri(site, "resource?iri="));
  for (const Download& download : downloads(visit)) {
    graph.add(dataset, void_term<"dataDump">, graph.iri(site, download.path));
  }
  if (visit.shape().is_catalogue()) {
    const Holdings& holdings = visit.edition.holdings(visit.inquiry);
    add_count(graph, dataset, void_term<"entities">, holdings.works);
    for (const std::string& work :
         visit.inquiry.select_iris(Sparql("SELECT ?work { $1 } LIMIT 1", {visit.shape().record()}))) {
      graph.add(dataset, void_term<"exampleResource">, graph.iri(work));
    }
  }
  add_partitions(graph, dataset, visit.edition.census(visit.inquiry));
  add_link_sets(graph, dataset, visit.edition.link_sets(visit.inquiry));
}

Html link_set_list(std::span<const LinkSet> sets) {
  Html items;
  for (const LinkSet& set : sets) {
    items.add("<li><span>$1$2</span><span class=\"count\">$3</span></li>\n",
              {compact_iri(set.predicate), authority_badge(set.space), with_thousands(set.triples)});
  }
  return items.within("<ol class=\"tallies\">$1</ol>");
}

Page dataset_page(const Visit& visit) {
  const SiteOptions& options = visit.options;
  const Census& census = visit.edition.census(visit.inquiry);
  Html facts;
  const auto add_fact = [&](std::string_view name, const Html& value) {
    facts += value.empty() ? Html() : Html::markup("<dt>$1</dt><dd>$2</dd>\n", {name, value});
  };
  Html files;
  for (const Download& download : downloads(visit)) {
    files.add_item(
        " · ", Html::markup("<a href=\"$1$2\">$3</a>", {visit.links.root(), download.path, download.name}));
  }
  add_fact("Title", isolated(options.title));
  add_fact("Description", isolated(options.description));
  add_fact("Publisher", isolated(options.publisher));
  add_fact("Licence", outside_link(options.licence, options.licence));
  add_fact("Triples", with_thousands(census.triples));
  add_fact("URIs start with", Html(visit.snapshot().base()).within("<code>$1</code>"));
  add_fact("SPARQL endpoint",
           Html(visit.site_url() + visit.links.route_path("sparql")).within("<code>$1</code>"));
  add_fact("Download", files);
  add_fact("This page as VoID",
           Html::markup(R"(<a href="$1.ttl">Turtle</a> · <a href="$1.jsonld">JSON-LD</a>)",
                        {visit.links.route(void_route)}));
  Page page{"About the data"};
  page.content.add(
      "<h1>About the data</h1>\n<dl class=\"fields\">$1</dl>\n<div class=\"panels\">$2$3$4</div>\n",
      {facts, panel("Classes", tally_list(visit.links, census.classes)),
       panel("Properties", tally_list(visit.links, census.properties)),
       panel("Links to authorities", link_set_list(visit.edition.link_sets(visit.inquiry)))});
  return page;
}

void describe_service(const Visit& visit, vocab::Graph& graph) {
  const Node service = graph.iri(visit.site_url(), visit.links.route_path("sparql"));
  graph.add_type(service, sd<"Service">);
  graph.add(service, sd<"endpoint">, service);
  graph.add(service, sd<"supportedLanguage">, sd<"SPARQL11Query">);
  for (const std::string_view format : {"SPARQL_Results_JSON", "SPARQL_Results_XML", "SPARQL_Results_CSV",
                                        "SPARQL_Results_TSV", "Turtle", "N-Triples", "RDF_XML", "JSON-LD"}) {
    graph.add(service, sd<"resultFormat">, graph.iri("http://www.w3.org/ns/formats/", format));
  }
  const Node dataset = graph.add_blank(service, sd<"defaultDataset">, sd<"Dataset">);
  const Node default_graph = graph.iri(dataset_iri(visit));
  graph.add(dataset, sd<"defaultGraph">, default_graph);
  graph.add_type(default_graph, sd<"Graph">);
  add_credits(graph, default_graph, visit.options);
  if (!visit.snapshot().is_local()) {
    return;
  }
  graph.add(service, sd<"propertyFeature">, named<"urn:bibgraph:matches">);
  const std::unique_ptr<Answer> names = visit.snapshot().answer(
      Sparql("SELECT ?graph { GRAPH ?graph { } } LIMIT $1", {Sparql::number(max_described_graphs)}),
      {visit.options.limits.for_run(visit.request)});
  while (names->next_row()) {
    const Node named_graph = graph.add_blank(dataset, sd<"namedGraph">, sd<"NamedGraph">);
    graph.add(named_graph, sd<"name">, graph.node(*names->row()[0]));
  }
}

}  // namespace

Response dataset_description(const Visit& visit, std::string_view ending) {
  if (!ending.empty() && (ending[0] != '.' || find_offer(document_offers(), ending.substr(1)) == nullptr)) {
    return resource_by_path(visit);
  }
  const Offer& offer = visit.choose_format(ending.substr(ending.empty() ? 0 : 1));
  if (offer.is_page()) {
    return page_response(visit, dataset_page(visit));
  }
  vocab::Graph graph;
  describe_dataset(visit, graph);
  return visit.graph_response(graph, offer);
}

Response service_description(const Visit& visit) {
  const Offer* offer = match_offer(visit.request, visit.request.parameters.get("format"), document_offers());
  if (offer == nullptr) {
    throw Refusal(Code::bad_request, "the parameter \"query\" is missing");
  }
  if (offer->is_page()) {
    return query_page(visit);
  }
  vocab::Graph graph;
  describe_service(visit, graph);
  return visit.graph_response(graph, *offer);
}

}  // namespace bibgraph::http
