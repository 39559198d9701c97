#include "cli/command.hpp"

int main(int argc, char** argv) {
  CLI::App app("Publish library catalogues as linked open data", "bibgraph");
  app.set_version_flag("--version", "bibgraph " BIBGRAPH_VERSION);
  CLI11_PARSE(app, argc, argv);
}
