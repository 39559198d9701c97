#include "cli/options.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

namespace bibgraph::cli {
namespace {

/// CLI11 would wrap a negative number around.
const CLI::Validator& not_negative() {
  static const CLI::Validator validator(
      [](const std::string& text) { return text.starts_with('-') ? text + " is negative" : std::string(); },
      "");
  return validator;
}

std::string size_text(std::uint64_t bytes) {
  std::size_t unit = 0;
  for (; bytes != 0 && bytes % 1024 == 0 && unit < 4; ++unit) {
    bytes /= 1024;
  }
  return std::to_string(bytes) + (unit == 0 ? "" : std::string(1, "KMGT"[unit - 1]));
}

}  // namespace

Option Option::required() {
  return Option(option_->required());
}

Option Option::value_name(const std::string& name) {
  return Option(option_->type_name(name));
}

Option Option::one_of(const std::vector<std::string>& choices) {
  return Option(option_->type_name("NAME")->check(CLI::IsMember(choices)));
}

Option Option::within(double least, double most) {
  const auto test = [least, most](const std::string& text) {
    const double value = std::strtod(text.c_str(), nullptr);
    return value >= least && value <= most ? ""
                                           : fmt::format("{} is not between {} and {}", text, least, most);
  };
  return Option(option_->check(test));
}

Option Option::excludes(Option other) {
  return Option(option_->excludes(other.option_));
}

Option Option::needs(Option other) {
  return Option(option_->needs(other.option_));
}

bool Option::given() const {
  return option_ != nullptr && option_->count() > 0;
}

Option Options::placed(CLI::Option* option) const {
  return Option(heading_.empty() ? option : option->group(heading_));
}

Option Options::add(const std::string& names, std::string& value, const std::string& help) {
  return placed(command_->add_option(names, value, help)->capture_default_str());
}

Option Options::add(const std::string& names, std::vector<std::string>& values, const std::string& help) {
  return placed(command_->add_option(names, values, help)->allow_extra_args(!names.starts_with('-')));
}

Option Options::add(const std::string& names, unsigned& value, const std::string& help) {
  return placed(command_->add_option(names, value, help)
                    ->type_name("N")
                    ->default_str(value == 0 ? "" : std::to_string(value))
                    ->check(not_negative()));
}

Option Options::add(const std::string& names, std::uint64_t& value, const std::string& help) {
  return placed(command_->add_option(names, value, help)
                    ->type_name("N")
                    ->default_str(value == 0 ? "" : std::to_string(value))
                    ->check(not_negative()));
}

Option Options::add(const std::string& names, double& value, const std::string& help) {
  return placed(command_->add_option(names, value, help)->type_name("N")->capture_default_str());
}

Option Options::add_size(const std::string& names, std::uint64_t& value, const std::string& help) {
  CLI::Option* option =
      command_->add_option(names, value, help)->type_name("SIZE")->default_str(size_text(value));
  return placed(option->transform(CLI::AsSizeValue(false).description(""))->transform(not_negative()));
}

Option Options::add_flag(const std::string& names, bool& value, const std::string& help) {
  return placed(command_->add_flag(names, value, help));
}

Options Options::group(const std::string& heading) const {
  Options grouped(*command_);
  grouped.heading_ = heading;
  return grouped;
}

void Options::footer(const std::string& text) {
  command_->footer(text);
}

}  // namespace bibgraph::cli
