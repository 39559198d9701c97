#include "endpoint/http/backend/upstream_client.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <new>

#include "endpoint/http/server/message.hpp"
#include "endpoint/http/server/negotiation.hpp"
#include "io/handle.hpp"
#include "vocab/text.hpp"

namespace bibgraph::http {
namespace {

constexpr long connect_seconds = 5;
constexpr std::size_t max_quoted_reply = 400;

struct Transfer {
  const sparql::Limits& limits;
  UpstreamReply reply;
  bool is_too_large = false;
  bool is_partial = false;
};

std::size_t keep_reply_body(char* bytes, std::size_t /*one*/, std::size_t size, void* context) {
  auto& transfer = *static_cast<Transfer*>(context);
  const std::optional<std::size_t> limit = transfer.limits.memory_bytes;
  transfer.is_too_large = limit && transfer.reply.body.size() + size > *limit;
  if (transfer.is_too_large) {
    return 0;
  }
  transfer.reply.body.append(bytes, size);
  return size;
}

std::size_t read_reply_header(char* bytes, std::size_t /*one*/, std::size_t size, void* context) {
  auto& transfer = *static_cast<Transfer*>(context);
  std::string_view value(bytes, size);
  const std::string name = vocab::ascii_lower(vocab::take_until(value, ':'));
  if (name == "content-type") {
    transfer.reply.media_type = media_type_in(value);
  }
  // Virtuoso answers 200 when it stops at its row limit or its time limit, and says so only here.
  if (name == "x-sparql-maxrows" || (name == "x-sql-state" && vocab::trim(value) == "S1TAT")) {
    transfer.is_partial = true;
  }
  return size;
}

int is_transfer_cancelled(void* context, curl_off_t /*down_total*/, curl_off_t /*down*/,
                          curl_off_t /*up_total*/, curl_off_t /*up*/) {
  const io::Cancellation* cancellation = static_cast<Transfer*>(context)->limits.cancellation;
  return cancellation != nullptr && cancellation->requested() ? 1 : 0;
}

void check_transfer(const Transfer& transfer, CURLcode result, long status, bool was_connected) {
  if (result == CURLE_ABORTED_BY_CALLBACK) {
    throw io::Cancelled();
  }
  if (transfer.is_too_large) {
    throw sparql::MemoryLimitExceeded(
        fmt::format("the answer is larger than the memory limit of {} bytes", *transfer.limits.memory_bytes));
  }
  if (result == CURLE_OPERATION_TIMEDOUT && was_connected && transfer.limits.time) {
    throw sparql::TimeLimitExceeded(
        fmt::format("the query took longer than the time limit of {} ms", transfer.limits.time->count()));
  }
  if (result != CURLE_OK) {
    throw Refusal(Code::bad_gateway,
                  fmt::format("the upstream store failed: {}", curl_easy_strerror(result)));
  }
  if (status != static_cast<long>(Code::ok)) {
    std::string_view text = vocab::trim(transfer.reply.body);
    throw Refusal(status == static_cast<long>(Code::bad_request) ? Code::bad_request : Code::bad_gateway,
                  fmt::format("the upstream store answered {}: {}", status,
                              vocab::take_until(text, '\n').substr(0, max_quoted_reply)));
  }
  if (transfer.is_partial) {
    throw Refusal(Code::bad_gateway, "the upstream store cut its answer short at a limit of its own");
  }
}

}  // namespace

class UpstreamClient::Connection {
 public:
  explicit Connection(const std::string& url) : curl_(curl_easy_init()) {
    if (!curl_) {
      throw std::bad_alloc();
    }
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_USERAGENT, "bibgraph");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, connect_seconds);
    set(CURLOPT_WRITEFUNCTION, keep_reply_body);
    set(CURLOPT_HEADERFUNCTION, read_reply_header);
    set(CURLOPT_XFERINFOFUNCTION, is_transfer_cancelled);
    set(CURLOPT_NOPROGRESS, 0L);
  }

  UpstreamReply post(const std::string& form, std::string_view accept, const sparql::Limits& limits) {
    const io::Handle<curl_slist, curl_slist_free_all> headers(
        curl_slist_append(curl_slist_append(nullptr, "Expect:"), fmt::format("Accept: {}", accept).c_str()));
    Transfer transfer{limits};
    set(CURLOPT_HTTPHEADER, headers.get());
    set(CURLOPT_POSTFIELDS, form.c_str());
    set(CURLOPT_TIMEOUT_MS, limits.time ? static_cast<long>(limits.time->count()) : 0L);
    set(CURLOPT_WRITEDATA, &transfer);
    set(CURLOPT_HEADERDATA, &transfer);
    set(CURLOPT_XFERINFODATA, &transfer);
    const CURLcode result = curl_easy_perform(curl_.get());
    check_transfer(transfer, result, number(CURLINFO_RESPONSE_CODE), number(CURLINFO_REQUEST_SIZE) > 0);
    return std::move(transfer.reply);
  }

 private:
  template <typename Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(curl_.get(), option, value);
  }

  long number(CURLINFO which) {
    long value = 0;
    curl_easy_getinfo(curl_.get(), which, &value);
    return value;
  }

  io::Handle<CURL, curl_easy_cleanup> curl_;
};

UpstreamClient::UpstreamClient(std::string url) : url_(std::move(url)) {
  // The first handle also starts libcurl, which older releases must do on one thread.
  idle_.push_back(std::make_unique<Connection>(url_));
}

UpstreamClient::~UpstreamClient() = default;

UpstreamReply UpstreamClient::post(const std::string& form, std::string_view accept,
                                   const sparql::Limits& limits) {
  std::unique_ptr<Connection> connection = take_connection();
  UpstreamReply reply = connection->post(form, accept, limits);
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(connection));
  return reply;
}

std::unique_ptr<UpstreamClient::Connection> UpstreamClient::take_connection() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) {
    return std::make_unique<Connection>(url_);
  }
  std::unique_ptr<Connection> connection = std::move(idle_.back());
  idle_.pop_back();
  return connection;
}

}  // namespace bibgraph::http
