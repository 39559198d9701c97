bibgraph_library(linking FOLDERS index dumps lcsh USES records PkgConfig::utf8proc PkgConfig::xxhash)
bibgraph_embed(linking bibgraph::linking::lcsh_files lcsh/places.tsv lcsh/subdivisions.tsv)
