# Builds target/fpga/nexys_video/sike.bit, after `cargo xtask fpga-rom`:
#   vivado -mode batch -source hw/boards/nexys_video/build.tcl [-tclargs BAUD [MHZ]]
# MHZ is 100, or else 50 or 25 where timing is not met.

set board [file dirname [file normalize [info script]]]
set hardware [file normalize $board/../..]
set rom [file normalize $hardware/../target/fpga/unconventional/rom]
set output [file normalize $hardware/../target/fpga/nexys_video]
set baud [expr {$argc > 0 ? [lindex $argv 0] : 115200}]
set megahertz [expr {$argc > 1 ? [lindex $argv 1] : 100}]

if {$megahertz ni {100 50 25}} {
  error "the clock can be 100, 50 or 25 MHz, not $megahertz"
}
set divisor [expr {100 / $megahertz}]
if {![file isdirectory $rom]} {
  error "$rom is missing: run cargo xtask fpga-rom"
}
file mkdir $output

# Vivado would only warn of a ROM image that it cannot read, and leave the ROM blank.
set_msg_config -id {Synth 8-4445} -new_severity ERROR

# Each line of a list is a source, a comment, or -f and another list.
proc read_list {hardware list} {
  set channel [open $hardware/$list]
  foreach {line nested path} [regexp -all -inline -line {^(-f )?([^/\s]\S*)} [read $channel]] {
    if {$nested ne ""} {
      read_list $hardware $path
    } else {
      read_verilog -sv [list $hardware/$path]
    }
  }
  close $channel
}
read_list $hardware rtl/core.f
read_list $hardware rtl/uart_link.f
read_verilog -sv [list $hardware/rtl/top/sike_uart.sv $board/sike_nexys_video.sv]
read_xdc [list $board/pins.xdc]

synth_design -top sike_nexys_video -part xc7a200tsbg484-1 \
  -generic ROM_DIRECTORY=\"$rom\" -generic BAUD=$baud -generic CLOCK_DIVISOR=$divisor
if {$divisor > 1} {
  set divider [get_pins -hierarchical -filter {NAME =~ *slow_clock_q_reg/Q}]
  # Without this clock nothing would be timed, and the check below would pass.
  if {[llength $divider] != 1} {
    error "the clock divider's output was not found"
  }
  create_generated_clock -name core -source [get_ports clk] -divide_by $divisor $divider
}
opt_design
place_design
phys_opt_design
route_design
report_utilization -file $output/utilization.txt
report_timing_summary -file $output/timing.txt

foreach check {-setup -hold} {
  if {[get_property SLACK [get_timing_paths $check]] < 0} {
    error "timing is not met: see $output/timing.txt, or try a slower clock, as in -tclargs $baud 50"
  }
}
write_bitstream -force $output/sike.bit
