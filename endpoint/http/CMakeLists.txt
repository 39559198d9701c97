bibgraph_library(http FOLDERS server backend protocol data pages
  USES sparql bibframe PkgConfig::microhttpd PkgConfig::zlib simdjson::simdjson)

find_path(CODEMIRROR_DIR lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED
  DOC "CodeMirror 5, as Debian's libjs-codemirror installs it")
set(codemirror
  lib/codemirror.js lib/codemirror.css mode/sparql/sparql.js addon/edit/matchbrackets.js
  addon/hint/show-hint.js addon/hint/show-hint.css)
list(TRANSFORM codemirror PREPEND ${CODEMIRROR_DIR}/)
bibgraph_embed(http bibgraph::http::codemirror_files ${codemirror})

file(GLOB assets CONFIGURE_DEPENDS ../web/assets/*)
bibgraph_embed(http bibgraph::http::asset_files ${assets})
file(GLOB examples CONFIGURE_DEPENDS ../web/examples/*.rq)
bibgraph_embed(http bibgraph::http::example_files ${examples})
