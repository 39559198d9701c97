bibgraph_library(bibframe FOLDERS builders USES linking tomlplusplus::tomlplusplus)

file(GLOB rules CONFIGURE_DEPENDS rules/*.toml)
bibgraph_embed(bibframe bibgraph::bibframe::embedded_rules ${rules})
file(GLOB codes CONFIGURE_DEPENDS codes/*.tsv)
bibgraph_embed(bibframe bibgraph::bibframe::code_files ${codes})
