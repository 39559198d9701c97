bibgraph_library(store USES vocab PkgConfig::xxhash PkgConfig::zstd)
