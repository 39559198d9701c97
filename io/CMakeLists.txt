bibgraph_library(io USES PkgConfig::curl PkgConfig::zlib PkgConfig::zstd PkgConfig::zip)
