bibgraph_library(linking USES records)
