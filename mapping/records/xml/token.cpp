#include "mapping/records/xml/token.hpp"

#include <algorithm>
#include <array>

#include "mapping/records/text/clean.hpp"
#include "mapping/records/text/stream.hpp"
#include "vocab/text.hpp"

namespace bibgraph::records {
namespace {

using TokenKind = XmlToken::Kind;

constexpr auto xml_name_characters = [] {
  std::array<bool, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    table[byte] = vocab::is_alnum(c) || byte >= 0x80 || c == ':' || c == '_' || c == '-' || c == '.';
  }
  return table;
}();

constexpr bool is_filler_character(char c) {
  return static_cast<unsigned char>(c) <= ' ';
}

XmlToken text_token(std::string_view text, std::size_t from) {
  const std::string_view content = text.substr(0, text.find('<', from));
  return {TokenKind::text, false, {}, content, content.size()};
}

XmlToken enclosed_token(std::string_view text, TokenKind kind, std::size_t opening,
                        std::string_view closing) {
  const std::size_t end = find_text(text, closing, opening);
  if (end == std::string_view::npos) {
    return {};
  }
  return {kind, false, {}, text.substr(opening, end - opening), end + closing.size()};
}

/// A DOCTYPE up to its internal subset, or one of the declarations in that.
XmlToken declaration_token(std::string_view text) {
  char quote = '\0';
  for (std::size_t at = 2; at < text.size(); ++at) {
    if (quote != '\0') {
      quote = text[at] == quote ? '\0' : quote;
    } else if (text[at] == '"' || text[at] == '\'') {
      quote = text[at];
    } else if (text[at] == '>' || text[at] == '[') {
      return {TokenKind::other, false, {}, text.substr(2, at - 2), at + 1};
    }
  }
  return {};
}

XmlToken special_token(std::string_view text) {
  constexpr std::string_view cdata_opening = "<![CDATA[";
  if (text[1] == '?') {
    return enclosed_token(text, TokenKind::other, 2, "?>");
  }
  if (text.starts_with("<!--")) {
    return enclosed_token(text, TokenKind::other, 4, "-->");
  }
  if (text.starts_with(cdata_opening)) {
    return enclosed_token(text, TokenKind::cdata, cdata_opening.size(), "]]>");
  }
  if (cdata_opening.starts_with(text) || text == "<!-") {
    return {};
  }
  return vocab::is_upper(text[2]) || text.starts_with("<!doctype") ? declaration_token(text)
                                                                   : text_token(text, 1);
}

XmlToken tag_token(std::string_view text) {
  const bool is_end = text[1] == '/';
  const std::size_t name_begin = is_end ? 2 : 1;
  std::size_t at = name_begin;
  while (at < text.size() && is_xml_name_character(text[at])) {
    ++at;
  }
  if (at == text.size()) {
    return {};
  }
  const std::size_t name_end = at;
  if (name_end == name_begin || vocab::is_digit(text[name_begin]) ||
      (text[at] != '>' && text[at] != '/' && !is_filler_character(text[at]))) {
    return text_token(text, 1);
  }
  char quote = '\0';
  for (; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '<') {
      return text_token(text, 1);
    }
    if (quote != '\0') {
      quote = c == quote ? '\0' : quote;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '>') {
      return {is_end ? TokenKind::end : TokenKind::start, text[at - 1] == '/',
              std::string_view(text.data() + name_begin, name_end - name_begin),
              std::string_view(text.data() + name_end, at - name_end), at + 1};
    }
  }
  return {};
}

/// The character that an entity of XML, or a usual one of HTML, stands for; 0 for any other.
char32_t named_entity(std::string_view name) {
  constexpr std::string_view names =
      "amp lt gt quot apos ndash mdash lsquo rsquo ldquo rdquo bdquo hellip bull euro trade OElig oelig "
      "Scaron "
      "scaron minus le ge alpha beta gamma delta mu pi ";
  constexpr std::u32string_view characters = U"&<>\"'–—‘’“”„…•€™ŒœŠš−≤≥αβγδμπ";
  constexpr char32_t first_latin1 = 0xA0;
  constexpr std::string_view latin1_names =
      "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 "
      "sup3 "
      "acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde "
      "Auml "
      "Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc "
      "Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml "
      "aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc "
      "otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml ";
  std::string_view rest = names;
  for (std::size_t index = 0; !rest.empty(); ++index) {
    if (vocab::take_until(rest, ' ') == name) {
      return characters[index];
    }
  }
  rest = latin1_names;
  for (char32_t character = first_latin1; !rest.empty(); ++character) {
    if (vocab::take_until(rest, ' ') == name) {
      return character;
    }
  }
  return 0;
}

char32_t take_entity(std::string_view& text) {
  constexpr std::size_t longest_entity = 9;
  const std::size_t end = text.substr(0, longest_entity).find(';');
  const char32_t character = end == std::string_view::npos ? 0 : named_entity(text.substr(1, end - 1));
  text.remove_prefix(character == 0 ? 0 : end + 1);
  return character;
}

}  // namespace

bool is_xml_name_character(char c) {
  return xml_name_characters[static_cast<unsigned char>(c)];
}

bool is_xml_filler(std::string_view text) {
  return std::all_of(text.begin(), text.end(), is_filler_character);
}

XmlToken scan_xml_token(std::string_view text) {
  if (text.empty() || text == "<") {
    return {};
  }
  if (text[0] != '<') {
    return text_token(text, 0);
  }
  return text[1] == '!' || text[1] == '?' ? special_token(text) : tag_token(text);
}

std::optional<std::string_view> XmlToken::attribute(std::string_view wanted) const {
  const char* at = content.data();
  const char* const end = at + content.size();
  while (true) {
    at = std::find_if(at, end, is_xml_name_character);
    const char* const name_end = std::find_if_not(at, end, is_xml_name_character);
    const char* const opening = std::find_if(name_end, end, [](char c) { return c == '"' || c == '\''; });
    const char* const closing = opening == end ? end : std::find(opening + 1, end, *opening);
    if (closing == end) {
      return std::nullopt;
    }
    if (std::string_view(at, name_end - at) == wanted) {
      return std::string_view(opening + 1, closing - opening - 1);
    }
    at = closing + 1;
  }
}

bool append_unescaped(std::string& out, std::string_view text) {
  bool well_formed = true;
  for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
    out += text.substr(0, at);
    text.remove_prefix(at);
    char32_t character = text.starts_with("&#") ? take_character_reference(text) : take_entity(text);
    if (character == 0) {
      well_formed = false;
      character = '&';
      text.remove_prefix(1);
    }
    vocab::append_utf8(out, character);
  }
  out += text;
  return well_formed;
}

}  // namespace bibgraph::records
