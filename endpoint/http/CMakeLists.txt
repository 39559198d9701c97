bibgraph_library(http USES sparql PkgConfig::microhttpd)
