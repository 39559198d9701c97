#include "cli/mapping_run.hpp"

namespace bibgraph::cli {
namespace {

class LoadCommand final : public Command {
 public:
  explicit LoadCommand(Options options) : mapping_(options) {
    options.add("STORE", store_, "The store's folder; made if it is missing").required().value_name("");
    options.add("INPUT", inputs_, "Files or folders of records or RDF; - is standard input")
        .required()
        .value_name("");
    add_memory_option(options, memory_);
    options.footer("Example: bibgraph load store catalogue.mrc --base https://data.example.org/");
  }

  Status run(const io::Cancellation& cancellation) override {
    MappingRun run(mapping_, cancellation);
    catalogue::LoadOptions options = run.load_options();
    options.memory = memory_;
    print_store_summary(run.console(), store_,
                        catalogue::load(store_, io::list_inputs(inputs_), mapping_.settings(), options));
    return run.status();
  }

 private:
  MappingOptions mapping_;
  std::string store_;
  std::vector<std::string> inputs_;
  std::uint64_t memory_ = 0;
};

}  // namespace

std::unique_ptr<Command> load_command(Options options) {
  return std::make_unique<LoadCommand>(std::move(options));
}

}  // namespace bibgraph::cli
