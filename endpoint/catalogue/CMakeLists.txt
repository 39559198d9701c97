bibgraph_library(catalogue USES store exporter)
