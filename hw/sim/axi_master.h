// An AXI4-Lite master that stalls each channel at random, and checks the slave's handshakes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <stdexcept>
#include <vector>

#include "model.h"

class AxiMaster {
 public:
  struct Write {
    uint16_t address;
    uint32_t data;
    uint16_t strobes;
  };

  explicit AxiMaster(Model& model) : model_(model) {}

  // Writes are in order and so are reads, but the two overlap, and no request waits for an earlier
  // response. Returns the responses to the writes, followed by the data of the reads.
  std::vector<uint32_t> perform(const std::vector<Write>& writes,
                                const std::vector<uint16_t>& reads, unsigned stall_percent) {
    Vsike_simulation& pins = model_.pins;
    const auto go = [&] { return random_() % 100 >= stall_percent; };
    Request address{writes.size()}, data{writes.size()}, read{reads.size()};
    Response written, fetched;

    size_t cycles_left = kPatience * (writes.size() + reads.size());
    while (written.values.size() < writes.size() || fetched.values.size() < reads.size()) {
      require(cycles_left-- > 0, "the AXI slave hangs");
      // Between requests, the payload lines carry noise.
      pins.s_axi_awvalid = address.offer(go());
      pins.s_axi_awaddr = address.valid ? writes[address.done].address : random_() & 0xFFF;
      pins.s_axi_wvalid = data.offer(go());
      pins.s_axi_wdata = data.valid ? writes[data.done].data : random_();
      pins.s_axi_wstrb = data.valid ? writes[data.done].strobes : random_() & 0xF;
      pins.s_axi_arvalid = read.offer(go());
      pins.s_axi_araddr = read.valid ? reads[read.done] : random_() & 0xFFF;
      pins.s_axi_bready = go();
      pins.s_axi_rready = go();
      pins.eval();

      require(!pins.s_axi_rvalid || pins.s_axi_rresp == 0, "an AXI read failed");
      written.observe(pins.s_axi_bvalid, pins.s_axi_bready, pins.s_axi_bresp,
                      std::min(address.done, data.done));
      fetched.observe(pins.s_axi_rvalid, pins.s_axi_rready, pins.s_axi_rdata, read.done);
      address.observe(pins.s_axi_awready);
      data.observe(pins.s_axi_wready);
      read.observe(pins.s_axi_arready);
      model_.tick();
    }
    pins.s_axi_awvalid = pins.s_axi_wvalid = pins.s_axi_arvalid = 0;
    pins.s_axi_bready = pins.s_axi_rready = 0;
    pins.s_axi_wdata = 0;

    written.values.insert(written.values.end(), fetched.values.begin(), fetched.values.end());
    return written.values;
  }

 private:
  static constexpr size_t kPatience = 1000;

  static void require(bool condition, const char* fault) {
    if (!condition) throw std::runtime_error(fault);
  }

  // A channel from the master, which keeps an offer until the slave takes it.
  struct Request {
    size_t total;
    size_t done = 0;
    bool valid = false;

    bool offer(bool go) {
      valid = valid || (go && done < total);
      return valid;
    }

    void observe(bool ready) {
      if (valid && ready) {
        valid = false;
        ++done;
      }
    }
  };

  // A channel from the slave.
  struct Response {
    std::vector<uint32_t> values;
    std::optional<uint32_t> stalled;

    void observe(bool valid, bool ready, uint32_t value, size_t requests) {
      require(!valid || values.size() < requests, "an AXI response came without a request");
      require(!stalled || (valid && value == *stalled), "an AXI response changed during a stall");
      stalled = valid && !ready ? std::optional(value) : std::nullopt;
      if (valid && ready) values.push_back(value);
    }
  };

  Model& model_;
  std::minstd_rand random_;
};
