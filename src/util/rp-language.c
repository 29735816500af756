typedef int rp_moved;
