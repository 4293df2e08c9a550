fetch("page");
