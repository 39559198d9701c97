#include "mapping/records/marc/mnemonics.hpp"

#include <algorithm>
#include <charconv>

#include "vocab/text.hpp"

namespace bibgraph::records {
namespace {

struct Mnemonic {
  std::string_view name;
  std::string_view marc8;
};

// clang-format off
constexpr Mnemonic mnemonics[] = {
    {"dollar", "$"}, {"bsol", "\\"}, {"lcub", "{"}, {"rcub", "}"}, {"esc", "\x1B"}, {"amp", "&"}, {"lt", "<"},
    {"gt", ">"}, {"joiner", "\x8D"}, {"nonjoin", "\x8E"}, {"Lstrok", "\xA1"}, {"Ostrok", "\xA2"},
    {"Dstrok", "\xA3"}, {"THORN", "\xA4"}, {"AElig", "\xA5"}, {"OElig", "\xA6"}, {"softsign", "\xA7"},
    {"middot", "\xA8"}, {"flat", "\xA9"}, {"reg", "\xAA"}, {"plusmn", "\xAB"}, {"Ohorn", "\xAC"},
    {"Uhorn", "\xAD"}, {"mlrhring", "\xAE"}, {"alif", "\xAE"}, {"mllhring", "\xB0"}, {"ayn", "\xB0"},
    {"lstrok", "\xB1"}, {"ostrok", "\xB2"}, {"dstrok", "\xB3"}, {"thorn", "\xB4"}, {"aelig", "\xB5"},
    {"oelig", "\xB6"}, {"hardsign", "\xB7"}, {"inodot", "\xB8"}, {"pound", "\xB9"}, {"eth", "\xBA"},
    {"ohorn", "\xBC"}, {"uhorn", "\xBD"}, {"deg", "\xC0"}, {"scriptl", "\xC1"}, {"phono", "\xC2"},
    {"copy", "\xC3"}, {"sharp", "\xC4"}, {"iquest", "\xC5"}, {"iexcl", "\xC6"}, {"szlig", "\xC7"},
    {"eszett", "\xC7"}, {"euro", "\xC8"}, {"hooka", "\xE0"}, {"grave", "\xE1"}, {"acute", "\xE2"},
    {"circ", "\xE3"}, {"tilde", "\xE4"}, {"macr", "\xE5"}, {"breve", "\xE6"}, {"dot", "\xE7"}, {"uml", "\xE8"},
    {"diaer", "\xE8"}, {"caron", "\xE9"}, {"ring", "\xEA"}, {"llig", "\xEB"}, {"rlig", "\xEC"},
    {"rcommaa", "\xED"}, {"dblac", "\xEE"}, {"candra", "\xEF"}, {"cedil", "\xF0"}, {"ogon", "\xF1"},
    {"dotb", "\xF2"}, {"dbldotb", "\xF3"}, {"ringb", "\xF4"}, {"dblunder", "\xF5"}, {"under", "\xF6"},
    {"commab", "\xF7"}, {"rcedil", "\xF8"}, {"breveb", "\xF9"}, {"ldbltil", "\xFA"}, {"rdbltil", "\xFB"},
    {"commaa", "\xFE"},
};
// clang-format on

std::string_view find_mnemonic(std::string_view name) {
  const auto* found = std::find_if(std::begin(mnemonics), std::end(mnemonics),
                                   [name](const Mnemonic& mnemonic) { return mnemonic.name == name; });
  return found == std::end(mnemonics) ? std::string_view{} : found->marc8;
}

/// The MARC-8 for a name, for a letter with the name of its diacritic ("eacute"), or for two hexadecimal
/// digits.
std::string mnemonic_bytes(std::string_view name) {
  if (const std::string_view bytes = find_mnemonic(name); !bytes.empty() || name.size() < 2) {
    return std::string(bytes);
  }
  const std::string_view diacritic = find_mnemonic(name.substr(1));
  if (vocab::is_alpha(name[0]) && !diacritic.empty() && static_cast<unsigned char>(diacritic[0]) >= 0xE0) {
    return {diacritic[0], name[0]};
  }
  unsigned int byte = 0;
  const bool is_hex = name.size() == 2 && vocab::is_upper(name[0]) &&
                      std::from_chars(name.data(), name.data() + 2, byte, 16).ptr == name.data() + 2;
  return is_hex ? std::string(1, static_cast<char>(byte)) : std::string();
}

}  // namespace

void append_without_mnemonics(std::string& out, std::string_view text, std::string_view tag,
                              RecordBuilder& builder) {
  constexpr std::size_t longest_name = 12;
  std::string marc8;
  const auto flush = [&] {
    if (!builder.decoder().append(out, marc8, Encoding::marc8)) {
      builder.warn(tag, std::string(undecodable_cause));
    }
    marc8.clear();
  };
  while (!text.empty()) {
    const std::size_t end = text[0] == '{' ? text.substr(0, longest_name).find('}') : std::string_view::npos;
    const std::string bytes = end == std::string_view::npos ? "" : mnemonic_bytes(text.substr(1, end - 1));
    if (!bytes.empty()) {
      marc8 += bytes;
      text.remove_prefix(end + 1);
      continue;
    }
    if (static_cast<unsigned char>(text[0]) < 0x80) {
      marc8 += text[0];
    } else {
      flush();
      out += text[0];
    }
    text.remove_prefix(1);
  }
  flush();
}

}  // namespace bibgraph::records
