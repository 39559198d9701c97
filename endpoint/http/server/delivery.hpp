#pragma once

#include <string_view>

#include "endpoint/http/server/message.hpp"

// What may be done to a finished response to spare the network.
namespace bibgraph::http {

/// Gives `response` an ETag made from `identity`, and turns it into a 304 if the client has that tag.
void add_entity_tag(const Request& request, Response& response, std::string_view identity);

/// Replaces the body and the stream with their gzip form. It sets no header.
void gzip_body(Response& response);

/// Applies gzip as a content coding, if the client takes it and the body is text of some length.
void compress_if_wanted(const Request& request, Response& response);

}  // namespace bibgraph::http
