GSTRING = {
  HUD = {
    [1] = "<CENTER><MONEYFONT><ST></MONEYFONT> Rob him",
    [63] = "RUMBLE!",
    [229] = "<SIZE 1.0>Next</COLOR><CR3 0.01>",
    [300] = "A text with no place",
  },
  ANNOUNCE = {[2] = "<DISPLAYTIME 2000><BOBJ> Extra done", [3] = "<DISPLAYTIME 2000>Saved"},
}
TSTRING = {[21] = "<DISPLAYTIME 3000>Press <DU> to list<CR>what is left"}
