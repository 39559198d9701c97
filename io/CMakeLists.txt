bibgraph_library(io USES PkgConfig::zlib PkgConfig::zstd PkgConfig::zip)
