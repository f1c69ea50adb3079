// An AXI4-Lite slave that drives the core's bus, one access at a time.
//
// A write that is not one whole aligned word has no effect and is answered with SLVERR. A read
// never fails, because a PCIe bridge would pass that on as an abort: it gives the word that holds
// its address.
module sike_axi_link (
    input logic clk,
    input logic rst,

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

    output logic        bus_valid,
    output logic        bus_write,
    output logic [ 9:0] bus_address,
    output logic [31:0] bus_write_data,
    input  logic        bus_read_valid,
    input  logic [31:0] bus_read_data
);
  localparam logic [1:0] OKAY = 2'b00;
  localparam logic [1:0] SLVERR = 2'b10;

  typedef enum logic [2:0] {
    IDLE,
    TAKE_WRITE,
    ANSWER_WRITE,
    TAKE_READ,
    AWAIT_CORE,
    ANSWER_READ
  } state_e;

  state_e state_q;
  logic whole_word;
  logic [1:0] unused_byte_offset;

  assign whole_word = s_axi_wstrb == 4'b1111 && s_axi_awaddr[1:0] == 2'b00;
  assign unused_byte_offset = s_axi_araddr[1:0];

  assign s_axi_awready = state_q == TAKE_WRITE;
  assign s_axi_wready = state_q == TAKE_WRITE;
  assign s_axi_bvalid = state_q == ANSWER_WRITE;
  assign s_axi_arready = state_q == TAKE_READ;
  assign s_axi_rvalid = state_q == ANSWER_READ;
  assign s_axi_rresp = OKAY;

  always_ff @(posedge clk) begin
    // Data may be secret, so neither data register keeps it after use.
    bus_valid <= 1'b0;
    bus_write_data <= '0;

    unique case (state_q)
      IDLE: begin
        // Writes go first, so that a read does not overtake a posted one.
        if (s_axi_awvalid && s_axi_wvalid) state_q <= TAKE_WRITE;
        else if (s_axi_arvalid) state_q <= TAKE_READ;
      end
      TAKE_WRITE: begin
        bus_valid <= whole_word;
        bus_write <= 1'b1;
        bus_address <= s_axi_awaddr[11:2];
        bus_write_data <= s_axi_wdata;
        s_axi_bresp <= whole_word ? OKAY : SLVERR;
        state_q <= ANSWER_WRITE;
      end
      ANSWER_WRITE: if (s_axi_bready) state_q <= IDLE;
      TAKE_READ: begin
        bus_valid <= 1'b1;
        bus_write <= 1'b0;
        bus_address <= s_axi_araddr[11:2];
        state_q <= AWAIT_CORE;
      end
      AWAIT_CORE: begin
        if (bus_read_valid) begin
          s_axi_rdata <= bus_read_data;
          state_q <= ANSWER_READ;
        end
      end
      ANSWER_READ: begin
        if (s_axi_rready) begin
          s_axi_rdata <= '0;
          state_q <= IDLE;
        end
      end
      default: state_q <= IDLE;
    endcase

    if (rst) begin
      state_q <= IDLE;
      bus_valid <= 1'b0;
      s_axi_rdata <= '0;
    end
  end
endmodule
