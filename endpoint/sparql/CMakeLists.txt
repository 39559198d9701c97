bibgraph_library(sparql FOLDERS syntax values plan operators results
  USES store rdf PkgConfig::re2 PkgConfig::crypto)
