bibgraph_library(records
  FOLDERS text marc xml json described pages
  USES vocab PkgConfig::yaz PkgConfig::xxhash simdjson::simdjson)
