// One core behind both front ends, so that it is compiled once. Use one front end at a time.
module sike_simulation #(
    parameter ROM_DIRECTORY = ".",
    parameter int CYCLES_PER_BIT = 5
) (
    input logic clk,
    input logic rst,

    input  logic uart_rx,
    output logic uart_tx,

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

    output logic busy,
    // The RISC-V core runs, and its co-processor has nothing to do.
    output logic waiting
);
  logic bus_valid, bus_write, bus_read_valid;
  logic [9:0] bus_address;
  logic [31:0] bus_write_data, bus_read_data;
  logic axi_valid, axi_write, serial_valid, serial_write;
  logic [9:0] axi_address, serial_address;
  logic [31:0] axi_write_data, serial_write_data;

  sike_axi_link axi_link (
      .bus_valid(axi_valid),
      .bus_write(axi_write),
      .bus_address(axi_address),
      .bus_write_data(axi_write_data),
      .*
  );

  sike_uart_link #(
      .CYCLES_PER_BIT(CYCLES_PER_BIT)
  ) uart_link (
      .bus_valid(serial_valid),
      .bus_write(serial_write),
      .bus_address(serial_address),
      .bus_write_data(serial_write_data),
      .*
  );

  assign bus_valid = axi_valid || serial_valid;
  assign bus_write = axi_valid ? axi_write : serial_write;
  assign bus_address = axi_valid ? axi_address : serial_address;
  assign bus_write_data = axi_valid ? axi_write_data : serial_write_data;

  sike_core #(.ROM_DIRECTORY(ROM_DIRECTORY)) core (.*);

`ifdef SIKE_RISCV
  assign waiting = core.run && core.engine.coprocessor.call_ready && !core.engine.busy
      && !core.engine.command_valid;
`else
  assign waiting = 0;
`endif
endmodule
