#include "endpoint/http/server/delivery.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <new>

#include "endpoint/http/server/negotiation.hpp"
#include "vocab/hash.hpp"
#include "vocab/text.hpp"

namespace bibgraph::http {
namespace {

constexpr std::size_t min_compressed_size = 1400;
constexpr int gzip_window_bits = 15 + 16;
constexpr int gzip_memory_level = 8;
constexpr std::size_t gzip_step = 32 * 1024;

/// Compresses for speed, since a client is waiting, and flushes each piece.
class Deflater {
 public:
  Deflater() {
    if (deflateInit2(&state_, Z_BEST_SPEED, Z_DEFLATED, gzip_window_bits, gzip_memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  ~Deflater() { deflateEnd(&state_); }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;

  void pack(std::string& plain, bool is_last, std::string& out) {
    state_.next_in = reinterpret_cast<Bytef*>(plain.data());
    state_.avail_in = static_cast<uInt>(plain.size());
    do {
      const std::size_t start = out.size();
      out.resize(start + gzip_step);
      state_.next_out = reinterpret_cast<Bytef*>(out.data() + start);
      state_.avail_out = gzip_step;
      deflate(&state_, is_last ? Z_FINISH : Z_SYNC_FLUSH);
      out.resize(out.size() - state_.avail_out);
    } while (state_.avail_out == 0);
    plain.clear();
  }

 private:
  z_stream state_{};
};

class GzipStream : public BodyStream {
 public:
  GzipStream(std::string start, std::unique_ptr<BodyStream> rest)
      : plain_(std::move(start)), rest_(std::move(rest)) {}

  Flow next(std::string& out) override {
    const Flow flow = plain_.empty() ? rest_->next(plain_) : Flow::more;
    deflater_.pack(plain_, flow == Flow::complete, out);
    return flow;
  }

 private:
  std::string plain_;
  std::unique_ptr<BodyStream> rest_;
  Deflater deflater_;
};

}  // namespace

void add_entity_tag(const Request& request, Response& response, std::string_view identity) {
  const std::uint64_t hash = vocab::mix(vocab::hash_text(identity), vocab::hash_text(response.content_type));
  const std::string tag = fmt::format("\"{:016x}\"", hash);
  // Weak, because the gzip form shares it.
  response.add_header("ETag", "W/" + tag);
  const std::string known = request.header("If-None-Match");
  if (request.only_reads() && (known == "*" || vocab::contains(known, tag))) {
    response.code = Code::not_modified;
  }
}

void gzip_body(Response& response) {
  std::string plain = std::move(response.body);
  response.body.clear();
  if (response.stream) {
    response.stream = std::make_unique<GzipStream>(std::move(plain), std::move(response.stream));
  } else {
    Deflater().pack(plain, true, response.body);
  }
}

void compress_if_wanted(const Request& request, Response& response) {
  if (response.file || response.content_type == "application/gzip") {
    return;
  }
  response.add_header("Vary", "Accept-Encoding");
  const bool is_long = response.stream || response.body.size() >= min_compressed_size;
  if (is_long && accepts_gzip(request.header("Accept-Encoding"))) {
    gzip_body(response);
    response.add_header("Content-Encoding", "gzip");
  }
}

}  // namespace bibgraph::http
