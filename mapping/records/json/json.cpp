#include "mapping/records/json/json.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include "mapping/records/described/named_values.hpp"
#include "mapping/records/limits.hpp"
#include "vocab/text.hpp"

namespace bibgraph::records {
namespace {

using JsonArray = simdjson::dom::array;
using JsonObject = simdjson::dom::object;
using JsonValue = simdjson::dom::element;

/// Escapes the control characters in strings, and makes blanks of those outside.
std::string with_escaped_controls(std::string_view text) {
  std::string escaped;
  bool in_string = false;
  bool after_backslash = false;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      escaped += in_string ? fmt::format("\\u{:04x}", static_cast<int>(c)) : " ";
    } else {
      escaped += c;
    }
    in_string = in_string != (c == '"' && !after_backslash);
    after_backslash = c == '\\' && !after_backslash;
  }
  return escaped;
}

JsonValue parse_json_text(simdjson::dom::parser& parser, std::string_view text, RecordBuilder& builder) {
  JsonValue root;
  simdjson::error_code error = parser.allocate(text.size(), max_depth);
  if (error == simdjson::SUCCESS) {
    error = parser.parse(text.data(), text.size()).get(root);
  }
  if (error == simdjson::UNESCAPED_CHARS) {
    builder.warn("", "a JSON string holds a line break or control character that is not escaped");
    error = parser.parse(with_escaped_controls(text)).get(root);
  }
  if (error == simdjson::DEPTH_ERROR) {
    throw Unreadable(fmt::format("values are nested deeper than the limit of {}", max_depth));
  }
  if (error != simdjson::SUCCESS) {
    throw Unreadable(fmt::format("the JSON is not well-formed: {}", simdjson::error_message(error)));
  }
  return root;
}

/// A string or a number as text that lasts as long as the record; "" for anything else.
std::string_view scalar_text(simdjson::simdjson_result<JsonValue> result, RecordBuilder& builder) {
  JsonValue value;
  if (std::move(result).get(value) != simdjson::SUCCESS) {
    return {};
  }
  if (value.is_string()) {
    return builder.keep(value.get_string().value_unsafe());
  }
  return value.is_number() ? builder.keep(simdjson::minify(value)) : std::string_view{};
}

std::string_view scalar_text(JsonValue value, RecordBuilder& builder) {
  return scalar_text(simdjson::simdjson_result<JsonValue>(JsonValue(value)), builder);
}

void add_json_subfield(JsonValue value, RecordBuilder& builder) {
  JsonObject subfield;
  if (value.get(subfield) != simdjson::SUCCESS) {
    throw Unreadable("a subfield is not a JSON object");
  }
  if (const std::string_view code = scalar_text(subfield["code"], builder); !code.empty()) {
    builder.subfield(code, scalar_text(subfield["value"], builder));
    return;
  }
  for (const auto member : subfield) {
    if (member.value.is_array() || member.value.is_object()) {
      throw Unreadable(fmt::format("the subfield {} is not text", quote_excerpt(member.key)));
    }
    builder.subfield(member.key, scalar_text(member.value, builder));
  }
}

void add_json_field(std::string_view tag, JsonValue content, RecordBuilder& builder) {
  if (!builder.wants(tag)) {
    return;
  }
  if (content.is_string() || content.is_number() || content.is_null()) {
    builder.control_field(builder.keep(tag), scalar_text(content, builder));
    return;
  }
  JsonArray subfields;
  if (content["subfields"].get(subfields) != simdjson::SUCCESS) {
    throw Unreadable(fmt::format("the field {} has no list of subfields", quote_excerpt(tag)));
  }
  const auto indicator = [&](std::string_view key) {
    const std::string_view text = scalar_text(content[key], builder);
    return text.empty() && content[key].is_string() ? " " : text;
  };
  builder.data_field(builder.keep(tag), indicator("ind1"), indicator("ind2"));
  for (const JsonValue subfield : subfields) {
    add_json_subfield(subfield, builder);
  }
}

/// Fields are `{"245": ...}`, or `{"tag": "245", ...}` as some systems write them.
bool read_marc_in_json(JsonValue record, RecordBuilder& builder) {
  JsonArray fields;
  if (record["fields"].get(fields) != simdjson::SUCCESS) {
    return false;
  }
  builder.leader(scalar_text(record["leader"], builder));
  for (const JsonValue value : fields) {
    JsonObject field;
    if (value.get(field) != simdjson::SUCCESS) {
      throw Unreadable("a field is not a JSON object");
    }
    if (const std::string_view tag = scalar_text(field["tag"], builder); !tag.empty()) {
      JsonValue content;
      add_json_field(tag, field["value"].get(content) == simdjson::SUCCESS ? content : value, builder);
      continue;
    }
    for (const auto member : field) {
      add_json_field(member.key, member.value, builder);
    }
  }
  return true;
}

/// Turns a Solr document, or a record of VuFind's API, into names and values.
class DocumentFlattener {
 public:
  explicit DocumentFlattener(RecordBuilder& builder) : builder_(builder) {}

  NamedValues flatten(JsonObject document) {
    JsonObject raw_data;
    const bool has_raw_data = document["rawData"].get(raw_data) == simdjson::SUCCESS;
    for (const auto member : has_raw_data ? raw_data : document) {
      add(builder_.keep(member.key), member.value);
    }
    if (has_raw_data) {
      fields_.push_back({"id", scalar_text(document["id"], builder_)});
      fields_.push_back({"fullRecord", scalar_text(document["fullRecord"], builder_)});
    }
    if (!has_raw_data && document["primaryAuthors"].error() != simdjson::SUCCESS) {
      add_authors(document["authors"]["primary"], "author", "author_role");
      add_authors(document["authors"]["secondary"], "author2", "author2_role");
      add_authors(document["authors"]["corporate"], "author_corporate", "author_corporate_role");
    }
    return fields_;
  }

 private:
  void add(std::string_view name, JsonValue value) {
    JsonArray items;
    if (name == "authors" && value.is_object()) {
      return;
    }
    if (value.get(items) != simdjson::SUCCESS) {
      fields_.push_back({name, item_text(value)});
      return;
    }
    for (const JsonValue item : items) {
      fields_.push_back({name, item_text(item)});
    }
  }

  /// An array is a heading with its subdivisions, and an object has its text under one of a few keys.
  std::string_view item_text(JsonValue item) {
    if (JsonArray parts; item.get(parts) == simdjson::SUCCESS) {
      std::string heading;
      for (const JsonValue part : parts) {
        heading += heading.empty() ? "" : " -- ";
        heading += scalar_text(part, builder_);
      }
      return builder_.keep(heading);
    }
    if (!item.is_object()) {
      return scalar_text(item, builder_);
    }
    for (const std::string_view key : {"url", "name", "heading", "translated", "value"}) {
      if (JsonValue text; item[key].get(text) == simdjson::SUCCESS) {
        return item_text(text);
      }
    }
    return {};
  }

  /// `{"Austen, Jane": {"role": ["aut"]}}`, or a list of names.
  void add_authors(simdjson::simdjson_result<JsonValue> group, std::string_view name,
                   std::string_view role_name) {
    JsonValue value;
    if (std::move(group).get(value) != simdjson::SUCCESS) {
      return;
    }
    JsonObject authors;
    if (value.get(authors) != simdjson::SUCCESS) {
      add(name, value);
      return;
    }
    for (const auto author : authors) {
      fields_.push_back({name, builder_.keep(author.key)});
      fields_.push_back({role_name, scalar_text(author.value["role"].at(0), builder_)});
    }
  }

  RecordBuilder& builder_;
  NamedValues fields_;
};

}  // namespace

void parse_json(std::string_view text, RecordBuilder& builder) {
  simdjson::dom::parser parser;
  const JsonValue root = parse_json_text(parser, text, builder);
  JsonObject document;
  if (root.get(document) != simdjson::SUCCESS) {
    throw Unreadable("this is not a JSON object");
  }
  if (!read_marc_in_json(root, builder)) {
    describe_index_document(DocumentFlattener(builder).flatten(document), builder);
  }
}

bool parse_marc_in_json(std::string_view text, RecordBuilder& builder) {
  simdjson::dom::parser parser;
  const JsonValue root = parse_json_text(parser, text, builder);
  JsonValue first;
  return read_marc_in_json(root.at(0).get(first) == simdjson::SUCCESS ? first : root, builder);
}

}  // namespace bibgraph::records
