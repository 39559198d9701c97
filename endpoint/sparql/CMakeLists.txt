bibgraph_library(sparql FOLDERS syntax values columns operators plan forms results
  USES store rdf PkgConfig::re2 PkgConfig::crypto)
