#include "exporter/push/store_client.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <array>
#include <exception>
#include <filesystem>

#include "io/handle.hpp"
#include "vocab/text.hpp"

namespace bibgraph::exporter {
namespace {

constexpr long connect_seconds = 30;
constexpr std::size_t quoted_reply_bytes = 300;

struct StoreTransfer {
  io::File& body;
  const io::Cancellation* cancellation;
  std::exception_ptr failure;
};

std::size_t keep_reply_bytes(char* bytes, std::size_t /*one*/, std::size_t size, void* context) {
  auto& transfer = *static_cast<StoreTransfer*>(context);
  try {
    transfer.body.write({bytes, size});
    return size;
  } catch (...) {
    transfer.failure = std::current_exception();
    return 0;
  }
}

int abort_if_cancelled(void* context, curl_off_t /*to_receive*/, curl_off_t /*received*/,
                       curl_off_t /*to_send*/, curl_off_t /*sent*/) {
  const io::Cancellation* cancellation = static_cast<StoreTransfer*>(context)->cancellation;
  return cancellation != nullptr && cancellation->requested() ? 1 : 0;
}

void set_credentials(CURL* curl, const Credentials& credentials) {
  if (!credentials.token.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, credentials.token.c_str());
  } else if (!credentials.user.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BASIC | CURLAUTH_DIGEST);
    curl_easy_setopt(curl, CURLOPT_USERNAME, credentials.user.c_str());
    curl_easy_setopt(curl, CURLOPT_PASSWORD, credentials.password.c_str());
  }
}

/// The start of the body as one line of ASCII, safe for a terminal.
std::string start_of_reply(const io::File& body) {
  std::string text(quoted_reply_bytes, '\0');
  text.resize(body.read_at(0, text));
  for (char& c : text) {
    c = c >= ' ' && c <= '~' ? c : ' ';
  }
  return std::string(vocab::trim(text));
}

void read_transport_fault(CURLcode code, std::string_view detail, StoreReply& reply) {
  reply.fault = detail.empty() ? curl_easy_strerror(code) : detail;
  reply.may_have_acted = code != CURLE_COULDNT_CONNECT && code != CURLE_COULDNT_RESOLVE_HOST;
  reply.worth_retrying = code != CURLE_URL_MALFORMAT && code != CURLE_UNSUPPORTED_PROTOCOL &&
                         code != CURLE_PEER_FAILED_VERIFICATION;
}

void read_status(CURL* curl, StoreReply& reply) {
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
  const char* content_type = nullptr;
  curl_easy_getinfo(curl, CURLINFO_CONTENT_TYPE, &content_type);
  reply.content_type = vocab::ascii_lower(content_type == nullptr ? "" : content_type);
  curl_off_t seconds = 0;
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &seconds);
  reply.retry_after = std::chrono::seconds(seconds);

  const long status = reply.status;
  reply.may_have_acted = status != 429;
  reply.worth_retrying = status == 408 || status == 429 || (status >= 500 && status != 501);
  if (status == 401 || status == 403) {
    reply.fault = fmt::format(
        "HTTP {}: set BIBGRAPH_PUSH_USER and BIBGRAPH_PUSH_PASSWORD, or BIBGRAPH_PUSH_TOKEN, "
        "for an account that may write",
        status);
  } else if (status == 413) {
    reply.fault = "HTTP 413: the request is too large; try a smaller --batch";
  } else if (status / 100 == 3) {
    reply.fault = fmt::format("HTTP {}: redirects are not followed; give the final URL", status);
  } else if (status / 100 != 2) {
    reply.fault = vocab::trim(fmt::format("HTTP {} {}", status, start_of_reply(*reply.body)));
  }
}

}  // namespace

StoreReply ask_store(const StoreRequest& request, const TargetOptions& options) {
  // A new handle has no old connection, on which libcurl would repeat a request that got no reply.
  const io::Handle<CURL, curl_easy_cleanup> handle(curl_easy_init());
  const io::Handle<curl_slist, curl_slist_free_all> headers(
      curl_slist_append(nullptr, request.header.c_str()));
  if (!handle || !headers) {
    throw io::Error("cannot start libcurl");
  }
  StoreReply reply;
  reply.body = std::make_shared<io::File>(io::File::scratch(std::filesystem::temp_directory_path()));
  StoreTransfer transfer{*reply.body, options.cancellation, nullptr};
  std::array<char, CURL_ERROR_SIZE> detail{};

  CURL* const curl = handle.get();
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "bibgraph");
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_FORBID_REUSE, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, connect_seconds);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, static_cast<long>(options.timeout.count()));
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_reply_bytes);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, abort_if_cancelled);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  set_credentials(curl, options.credentials);
  if (request.method != "GET") {
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, std::string(request.method).c_str());
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.data());
  }

  const CURLcode code = curl_easy_perform(curl);
  if (transfer.failure) {
    std::rethrow_exception(transfer.failure);
  }
  if (code == CURLE_ABORTED_BY_CALLBACK) {
    throw io::Cancelled();
  }
  if (code == CURLE_OK) {
    read_status(curl, reply);
  } else {
    read_transport_fault(code, detail.data(), reply);
  }
  return reply;
}

}  // namespace bibgraph::exporter
