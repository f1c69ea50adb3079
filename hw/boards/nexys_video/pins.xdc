# Digilent Nexys Video, revision A. The comments give the schematic's names, which see the UART
# from the computer's side.

# sysclk
set_property PACKAGE_PIN R4 [get_ports clk]
# cpu_resetn
set_property PACKAGE_PIN G4 [get_ports reset_button_n]
# uart_tx_in
set_property PACKAGE_PIN V18 [get_ports uart_rx]
# uart_rx_out
set_property PACKAGE_PIN AA19 [get_ports uart_tx]
# led[0]
set_property PACKAGE_PIN T14 [get_ports busy_led]

set_property IOSTANDARD LVCMOS33 [get_ports {clk uart_rx uart_tx}]
set_property IOSTANDARD LVCMOS25 [get_ports busy_led]
set_property IOSTANDARD LVCMOS15 [get_ports reset_button_n]
set_property CONFIG_VOLTAGE 3.3 [current_design]
set_property CFGBVS VCCO [current_design]

create_clock -name oscillator -period 10 [get_ports clk]

# The inputs go through synchronisers, and nothing samples the outputs with this clock.
set_false_path -from [get_ports {reset_button_n uart_rx}]
set_false_path -to [get_ports {uart_tx busy_led}]
