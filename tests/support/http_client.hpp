#pragma once

#include <curl/curl.h>

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/handle.hpp"
#include "vocab/iri.hpp"
#include "vocab/text.hpp"

namespace bibgraph::test {

struct HttpReply {
  long status = 0;
  std::map<std::string, std::string> headers;  ///< By their names in lower case.
  std::string body;
  bool is_whole = false;  ///< False if the transfer failed.
  long new_connections = 0;
};

struct HttpCall {
  std::vector<std::string> headers;
  std::optional<std::string> body;  ///< Makes it a POST.
  std::string method;
  std::chrono::milliseconds patience{60'000};
  bool speaks_http_1_0 = false;
};

inline std::string url_encoded(std::string_view text) {
  std::string out;
  vocab::append_percent_encoded(out, text);
  return out;
}

/// Keeps its connection between requests. For one thread.
class HttpClient {
 public:
  HttpReply fetch(const std::string& url, const HttpCall& call = {}) {
    HttpReply reply;
    curl_slist* list = nullptr;
    for (const std::string& header : call.headers) {
      list = curl_slist_append(list, header.c_str());
    }
    const io::Handle<curl_slist, curl_slist_free_all> headers(list);
    CURL* curl = curl_.get();
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(call.patience.count()));
    curl_easy_setopt(curl, CURLOPT_HTTP_VERSION,
                     static_cast<long>(call.speaks_http_1_0 ? CURL_HTTP_VERSION_1_0 : CURL_HTTP_VERSION_1_1));
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, call.method.empty() ? nullptr : call.method.c_str());
    curl_easy_setopt(curl, CURLOPT_NOBODY, call.method == "HEAD" ? 1L : 0L);
    if (call.body) {
      curl_easy_setopt(curl, CURLOPT_POSTFIELDS, call.body->c_str());
    }
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, keep_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &reply);
    reply.is_whole = curl_easy_perform(curl) == CURLE_OK;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
    curl_easy_getinfo(curl, CURLINFO_NUM_CONNECTS, &reply.new_connections);
    return reply;
  }

 private:
  static std::size_t keep_body(char* bytes, std::size_t /*one*/, std::size_t size, void* reply) {
    static_cast<HttpReply*>(reply)->body.append(bytes, size);
    return size;
  }

  static std::size_t keep_header(char* bytes, std::size_t /*one*/, std::size_t size, void* reply) {
    std::string_view line(bytes, size);
    const std::string name = vocab::ascii_lower(vocab::take_until(line, ':'));
    static_cast<HttpReply*>(reply)->headers[name] = vocab::trim(line);
    return size;
  }

  io::Handle<CURL, curl_easy_cleanup> curl_{curl_easy_init()};
};

}  // namespace bibgraph::test
