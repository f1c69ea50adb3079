Choices { message_bits: 376, non_square: 4, is_p_odd: true, windows: [4, 3] }
