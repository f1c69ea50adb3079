rtl/link/sike_frame_pkg.sv
rtl/link/sike_uart_receiver.sv
rtl/link/sike_uart_transmitter.sv
rtl/link/sike_request_parser.sv
rtl/link/sike_burst_buffer.sv
rtl/link/sike_reply_sender.sv
rtl/link/sike_uart_link.sv
