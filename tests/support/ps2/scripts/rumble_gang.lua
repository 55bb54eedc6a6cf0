CfgRumbleGang(1, "Home Side", {32, 30, 40, 30, 30, 30, 30, 30, 30})
CfgRumbleGang(3, "Strays", {228, 224, 225, 226, 227, 224, 225, 226, 227})
CfgRumbleGang(5, "Rooks", {94, 91, 92, 93, 91, 92, 93, 91, 92})
