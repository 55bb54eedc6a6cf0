CfgWarriorClass(6, 50, 115, 78)
