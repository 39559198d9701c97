bibgraph_library(store FOLDERS building USES vocab PkgConfig::xxhash)
