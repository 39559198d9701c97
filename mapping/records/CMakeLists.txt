bibgraph_library(records
  FOLDERS text marc xml json described pages
  USES vocab PkgConfig::utf8proc PkgConfig::yaz PkgConfig::xxhash simdjson::simdjson)
