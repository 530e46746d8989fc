<?php
[, $count, $loader] = $argv;
$libraries = [
    'php' => ['Dotenv'],
    'laravel' => ['Dotenv', 'Illuminate/Support'],
    'symfony' => ['Symfony/Component/Dotenv'],
    'symfony-resolve' => ['Symfony/Component/Dotenv', 'Symfony/Component/DependencyInjection'],
];
foreach ($libraries[$loader] as $library) {
    if (!@include "$library/autoload.php") {
        exit(3);
    }
}
error_reporting(0);

function laravel(string $value): string
{
    $_SERVER['VALUE'] = $value;
    $converted = Illuminate\Support\Env::get('VALUE');
    return is_bool($converted) ? json_encode($converted) : (string) $converted;
}

function resolve(string $value): string
{
    $container = new Symfony\Component\DependencyInjection\Container();
    $container->setParameter('kernel.project_dir', '/app');
    return (new Symfony\Component\DependencyInjection\EnvVarProcessor($container))->getEnv('resolve', 'string:VALUE', fn () => $value);
}

$results = [];
for ($number = 0; $number < $count; $number++) {
    $text = file_get_contents("$number.env");
    try {
        $values = str_starts_with($loader, 'symfony') ? (new Symfony\Component\Dotenv\Dotenv())->parse($text) : Dotenv\Dotenv::parse($text);
        $convert = ['laravel' => 'laravel', 'symfony-resolve' => 'resolve'][$loader] ?? 'strval';
        $results[] = (object) array_map($convert, array_filter($values, 'is_string'));
    } catch (Throwable) {
        $results[] = null;
    }
}
echo json_encode($results, JSON_INVALID_UTF8_SUBSTITUTE);
