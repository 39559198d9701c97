#include "mapping/records/xml/element_reader.hpp"

#include <fmt/core.h>

#include "mapping/records/text/stream.hpp"
#include "vocab/text.hpp"

namespace bibgraph::records {

XmlToken ElementReader::next() {
  if (in_empty_element_) {
    in_empty_element_ = false;
    --depth_;
    return {XmlToken::Kind::end};
  }
  if (rest_.empty() && depth_ == 0) {
    return {XmlToken::Kind::end};
  }
  const XmlToken token = scan_xml_token(rest_);
  rest_.remove_prefix(token.size);
  if (token.kind == XmlToken::Kind::start) {
    if (depth_ == max_depth) {
      throw Unreadable(fmt::format("elements are nested deeper than the limit of {}", max_depth));
    }
    open_[depth_++] = token.name;
    in_empty_element_ = token.is_empty;
  } else if (token.kind == XmlToken::Kind::incomplete) {
    throw Unreadable("the XML is not well-formed: it ends inside an element");
  } else if (token.kind == XmlToken::Kind::end) {
    if (depth_ == 0 || open_[depth_ - 1] != token.name) {
      throw Unreadable(fmt::format("the XML is not well-formed: the end tag {} does not close {}",
                                   quote_excerpt(token.name),
                                   quote_excerpt(depth_ == 0 ? "" : open_[depth_ - 1])));
    }
    --depth_;
  }
  return token;
}

bool ElementReader::enter_child(XmlToken& child) {
  while (true) {
    while (!rest_.empty() && static_cast<unsigned char>(rest_.front()) <= ' ' && !in_empty_element_) {
      rest_.remove_prefix(1);
    }
    child = next();
    if (child.kind == XmlToken::Kind::start || child.kind == XmlToken::Kind::end) {
      return child.kind == XmlToken::Kind::start;
    }
    if (child.kind != XmlToken::Kind::other && !is_xml_filler(child.content)) {
      builder_.warn(tag_,
                    fmt::format("text between elements was left out: {}", quote_excerpt(child.content)));
    }
  }
}

void ElementReader::append_text(std::string& out, const XmlToken& token) {
  if (token.kind == XmlToken::Kind::cdata) {
    out += token.content;
  } else if (token.kind == XmlToken::Kind::text) {
    if (!append_unescaped(out, token.content) || token.content.starts_with('<')) {
      builder_.warn(tag_, "an unescaped & or <, or an entity, which is never expanded, was kept as text");
    }
  }
}

std::string_view ElementReader::text() {
  const std::size_t depth = depth_;
  const XmlToken first = next();
  if (depth_ < depth) {
    return {};
  }
  XmlToken token = next();
  if (depth_ < depth && first.kind == XmlToken::Kind::text && !vocab::contains(first.content, '&') &&
      !first.content.starts_with('<')) {
    return first.content;
  }
  std::string joined;
  append_text(joined, first);
  for (; depth_ >= depth; token = next()) {
    append_text(joined, token);
  }
  return builder_.keep(joined);
}

void ElementReader::skip() {
  for (const std::size_t depth = depth_; depth_ >= depth;) {
    next();
  }
}

void ElementReader::skip_unchecked() {
  const std::string_view name = open_[depth_ - 1];
  const std::size_t at = in_empty_element_ ? std::string_view::npos : find_text(rest_, name);
  if (at != std::string_view::npos && rest_.substr(0, at).ends_with("</") &&
      !vocab::contains(rest_.substr(0, at), '!')) {
    rest_.remove_prefix(at - 2);
  }
  skip();
}

std::string_view ElementReader::attribute(const XmlToken& element, std::string_view name) {
  const std::string_view value = element.attribute(name).value_or("");
  if (value.size() < 2 || !vocab::contains(value, '&')) {
    return value;
  }
  std::string expanded;
  append_unescaped(expanded, value);
  return builder_.keep(expanded);
}

}  // namespace bibgraph::records
