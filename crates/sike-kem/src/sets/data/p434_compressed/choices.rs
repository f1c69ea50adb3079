Choices { message_bits: 215, non_square: 2, is_p_odd: true, windows: [4, 3] }
