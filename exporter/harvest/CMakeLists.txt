bibgraph_library(harvest USES records PkgConfig::curl)
