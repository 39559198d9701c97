bibgraph_library(rdf USES vocab PkgConfig::serd PkgConfig::redland PkgConfig::raptor PkgConfig::expat)
