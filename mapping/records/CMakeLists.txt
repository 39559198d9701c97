bibgraph_library(records USES vocab PkgConfig::expat PkgConfig::yaz PkgConfig::xxhash simdjson::simdjson)
