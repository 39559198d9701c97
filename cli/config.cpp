#include "cli/config.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <map>

#include "io/error.hpp"
#include "io/file.hpp"

namespace bibgraph::cli {
namespace {

const CLI::App* command_named(const CLI::App& program, std::string_view name) {
  const auto found =
      program.get_subcommands([name](const CLI::App* command) { return command->get_name() == name; });
  return found.empty() ? nullptr : found.front();
}

std::string config_path(const std::vector<std::string>& arguments) {
  for (std::size_t index = 0; index < arguments.size() && arguments[index] != "--"; ++index) {
    if (arguments[index] == "--config" && index + 1 < arguments.size()) {
      return arguments[index + 1];
    }
    if (arguments[index].starts_with("--config=")) {
      return arguments[index].substr(arguments[index].find('=') + 1);
    }
  }
  return {};
}

bool is_among(const CLI::Option& option, const std::vector<std::string>& arguments) {
  return std::any_of(arguments.begin(), arguments.end(), [&option](const std::string& argument) {
    const std::size_t length = argument.starts_with("--") ? argument.find('=') : 2;
    return argument.starts_with('-') && option.check_name(argument.substr(0, length));
  });
}

class ConfigFile {
 public:
  ConfigFile(const CLI::App& program, const CLI::App& command, std::string path)
      : program_(program), command_(command), path_(std::move(path)) {
    toml::table table;
    try {
      table = toml::parse(io::read_file(path_));
    } catch (const toml::parse_error& error) {
      fail(error.source(), error.description());
    }
    // A command's own table outranks the top level.
    read(table, nullptr);
    for (const auto& [key, node] : table) {
      if (const toml::table* section = node.as_table()) {
        const CLI::App* owner = command_named(program_, key.str());
        if (owner == nullptr) {
          fail(key.source(), fmt::format("[{}] is not a command", key.str()));
        }
        read(*section, owner);
      }
    }
  }

  /// By the option's long name.
  [[nodiscard]] const std::map<std::string, std::vector<std::string>>& values() const { return values_; }

 private:
  [[noreturn]] void fail(const toml::source_region& place, std::string_view cause) const {
    throw io::UsageError(fmt::format("{}:{}: {}", path_, place.begin.line, cause));
  }

  void read(const toml::table& table, const CLI::App* owner) {
    for (const auto& [key, node] : table) {
      if (node.is_table() && owner == nullptr) {
        continue;
      }
      std::string name = "--" + std::string(key.str());
      std::replace(name.begin(), name.end(), '_', '-');
      const auto has_it = [&](const CLI::App* command) {
        return (owner == nullptr || command == owner) && command->get_option_no_throw(name) != nullptr;
      };
      if (name == "--config" || program_.get_subcommands(has_it).empty()) {
        fail(key.source(), fmt::format("\"{}\" is not an option of {}", key.str(),
                                       owner == nullptr ? "any command" : owner->get_name()));
      }
      if (has_it(&command_)) {
        values_[name].clear();
        add_values(node, *command_.get_option_no_throw(name), values_[name]);
      }
    }
  }

  void add_values(const toml::node& node, const CLI::Option& option, std::vector<std::string>& values) const {
    if (const toml::array* array = node.as_array()) {
      for (const toml::node& element : *array) {
        add_values(element, option, values);
      }
    } else if (const auto* text = node.as_string()) {
      const std::string kind = option.get_type_name();
      const bool is_path = (kind == "FILE" || kind == "PATH" || kind == "FOLDER") && text->get() != "-";
      values.push_back(is_path ? (std::filesystem::path(path_).parent_path() / text->get()).string()
                               : text->get());
    } else if (const auto* flag = node.as_boolean()) {
      values.emplace_back(flag->get() ? "true" : "false");
    } else if (const auto* integer = node.as_integer()) {
      values.push_back(std::to_string(integer->get()));
    } else if (const auto* number = node.as_floating_point()) {
      values.push_back(fmt::format("{}", number->get()));
    } else {
      fail(node.source(), "expected text, a number, true, false or a list of them");
    }
  }

  const CLI::App& program_;
  const CLI::App& command_;
  std::string path_;
  std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace

std::vector<std::string> with_config(const CLI::App& program, std::vector<std::string> arguments) {
  const std::string path = config_path(arguments);
  const CLI::App* command = path.empty() ? nullptr : command_named(program, arguments.front());
  if (command == nullptr) {
    return arguments;
  }
  const ConfigFile file(program, *command, path);
  std::vector<std::string> added;
  for (const auto& [name, values] : file.values()) {
    for (const std::string& value : values) {
      if (!value.empty() && !is_among(*command->get_option_no_throw(name), arguments)) {
        added.push_back(fmt::format("{}={}", name, value));
      }
    }
  }
  arguments.insert(arguments.begin() + 1, added.begin(), added.end());
  return arguments;
}

}  // namespace bibgraph::cli
