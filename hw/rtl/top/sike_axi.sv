// The co-processor as an AXI4-Lite slave with a 4 KiB window, for a PCIe bridge or a processor.
module sike_axi #(
    parameter ROM_DIRECTORY = "."
) (
    input logic aclk,
    input logic aresetn,

    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [11:0] s_axi_awaddr,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [11:0] s_axi_araddr,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,

    output logic busy
);
  logic bus_valid, bus_write, bus_read_valid;
  logic [9:0] bus_address;
  logic [31:0] bus_write_data, bus_read_data;
  logic core_rst_q;

  // The core's reset has a large fan-out, so it gets a register of its own.
  always_ff @(posedge aclk) core_rst_q <= !aresetn;

  sike_axi_link link (
      .clk(aclk),
      .rst(!aresetn),
      .*
  );

  sike_core #(
      .ROM_DIRECTORY(ROM_DIRECTORY)
  ) core (
      .clk(aclk),
      .rst(core_rst_q),
      .*
  );
endmodule
