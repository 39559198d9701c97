bibgraph_library(bibframe FOLDERS builders USES linking tomlplusplus::tomlplusplus)
