bibgraph_library(schema USES vocab)
