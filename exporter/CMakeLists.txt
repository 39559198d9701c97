bibgraph_library(exporter USES rdf schema bibframe PkgConfig::crypto)
