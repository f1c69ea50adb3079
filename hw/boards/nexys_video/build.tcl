# Builds target/fpga/nexys_video/sike.bit, after `cargo xtask fpga-rom`:
#   vivado -mode batch -source hw/boards/nexys_video/build.tcl [-tclargs BAUD]

set board [file dirname [file normalize [info script]]]
set hardware [file normalize $board/../..]
set rom [file normalize $hardware/../target/fpga/unconventional/rom]
set output [file normalize $hardware/../target/fpga/nexys_video]
set baud [expr {$argc > 0 ? [lindex $argv 0] : 115200}]

if {![file isdirectory $rom]} {
  error "$rom is missing: run cargo xtask fpga-rom"
}
file mkdir $output

foreach list {rtl/core.f rtl/uart_link.f} {
  set channel [open $hardware/$list]
  foreach source [regexp -all -inline -line {^[^/\s]\S*} [read $channel]] {
    read_verilog -sv [list $hardware/$source]
  }
  close $channel
}
read_verilog -sv [list $hardware/rtl/top/sike_uart.sv $board/sike_nexys_video.sv]
read_xdc [list $board/pins.xdc]

synth_design -top sike_nexys_video -part xc7a200tsbg484-1 \
  -generic ROM_DIRECTORY=\"$rom\" -generic BAUD=$baud
opt_design
place_design
phys_opt_design
route_design
report_utilization -file $output/utilization.txt
report_timing_summary -file $output/timing.txt

foreach check {-setup -hold} {
  if {[get_property SLACK [get_timing_paths $check]] < 0} {
    error "timing is not met: see $output/timing.txt"
  }
}
write_bitstream -force $output/sike.bit
