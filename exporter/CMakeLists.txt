bibgraph_library(exporter FOLDERS push USES rdf schema bibframe PkgConfig::crypto PkgConfig::sqlite)
