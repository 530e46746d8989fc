<?php
[, $count, $loader] = $argv;
if (!@include $loader === 'php' ? 'Dotenv/autoload.php' : 'Symfony/Component/Dotenv/autoload.php') {
    exit(3);
}
error_reporting(0);

$results = [];
for ($number = 0; $number < $count; $number++) {
    $text = file_get_contents("$number.env");
    try {
        $values = $loader === 'php' ? Dotenv\Dotenv::parse($text) : (new Symfony\Component\Dotenv\Dotenv())->parse($text);
        $results[] = (object) array_filter($values, 'is_string');
    } catch (Throwable) {
        $results[] = null;
    }
}
echo json_encode($results, JSON_INVALID_UTF8_SUBSTITUTE);
